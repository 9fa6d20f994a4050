import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';
import { newUser } from '../../helpers/cli.ts';

const rollout = (least: number) => ({
  of: 'deployment/hello',
  when: 'self.spec.template != oldSelf.spec.template',
  always: `self.status.readyReplicas >= ${least}`,
  eventually: 'rolledOut(self)',
  within: 90,
});
const checks = {
  app: { of: 'deployment/hello', eventually: 'self.status.readyReplicas >= 1' },
  rollout: rollout(1),
  dip: rollout(2),
  pods: { of: 'pods for deploy/hello', eventually: 'self.all(p, ready(p) && has(p.spec.containers[0].env))' },
  custom: { of: 'wd/one', eventually: 'self.spec.size == 3' },
  secret: { of: 'secret/db', eventually: 'self.type == "Opaque"' },
  elsewhere: {
    of: { a: 'ns/default', b: 'svc/kubernetes -n default' },
    eventually: 'a.metadata.name == b.metadata.namespace',
  },
  unknown: { of: 'gadgets', eventually: 'size(self) >= 0' },
};
const widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets, shortNames: [wd] }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }`;
const script = `set -e
kubectl apply -f app.yaml -f widgets.yaml
kubectl create secret generic db --from-literal=a=hunter2 --save-config
kubectl rollout status deployment/hello
echo '{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"one"},"spec":{"size":3}}' | kubectl apply -f -
kubectl set env deployment/hello DB_PASSWORD=hunter2`;

test('a real cluster is graded on any resource, and its credentials are not recorded', {
  timeout: 180_000,
}, async () => {
  const user = newUser();
  mkdirSync(join(user.dir, 'lab'));
  copyFileSync(packagePath('labs', '05-scale-it', 'app.yaml'), join(user.dir, 'lab', 'app.yaml'));
  const steps = Object.entries(checks).map(([id, check]) => ({ id, check, solution: 'true' }));
  user.write('lab/lab.yaml', JSON.stringify({ format: 1, title: 'Any', goal: 'Any', steps }));
  for (const { id } of steps) user.write(`lab/${id}.md`, 'Do it.');
  user.write('lab/widgets.yaml', widgets);
  const outcome = await user.json('try', './lab', user.write('play.sh', script), '--record', 'run.jsonl');
  expect(outcome, JSON.stringify(outcome)).toHaveProperty('steps');
  expect(outcome.steps.filter(({ status }) => status !== 'passed')).toMatchObject([
    { id: 'dip', status: 'failed', reason: 'broken' },
    { id: 'unknown', message: expect.stringContaining('no resource type gadgets') },
  ]);
  const recording = readFileSync(join(user.dir, 'run.jsonl'), 'utf8');
  expect(recording).toContain('DB_PASSWORD');
  expect(recording).not.toMatch(new RegExp(`hunter2|${btoa('hunter2')}`));
});
