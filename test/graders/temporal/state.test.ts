import { expect, test } from 'vitest';
import { Tape } from './tape.ts';

const ready = '{ of: deployment/web, eventually: self.status.readyReplicas >= 1 }';
const on = (of: string, expression: string) => `of: ${of}\neventually: ${JSON.stringify(expression)}`;

test('a bare eventually waits for a rollout, comes to rest, and still counts later evidence', () => {
  const tape = new Tape();
  expect(tape.outcome(ready)).toBe('pending missing');
  expect(tape.web({ ready: 0 }).wait(10).outcome(ready)).toBe('pending not-met...');
  expect(tape.wait(60).outcome(ready)).toBe('pending not-met');
  expect(tape.message(ready)).toContain('Seen: self.status.readyReplicas is not set. Next: look with kubectl get');
  expect(tape.web({ ready: 1 }).message(ready)).toBe('Seen: self.status.readyReplicas is 1.');
});

test('a status that never rests does not keep a check moving', () => {
  const tape = new Tape();
  const check = on('deploy/web', 'self.status.readyReplicas > 5');
  for (let turn = 0; turn < 200; turn += 1) tape.web({ ready: 1 + (turn % 2) }).wait(1);
  expect(tape.outcome(check)).toBe('pending not-met');
});

test('patience waits for an object that a controller makes', () => {
  const check = `${on('svc/x', 'has(self.spec)')}\npatience: 1m`;
  expect(new Tape().wait(50).outcome(check)).toBe('pending missing...');
  expect(new Tape().wait(70).outcome(check)).toBe('pending missing');
});

test.each(['Deployment/web', 'DEPLOY/Web', 'deployments.apps/web', 'deployment.v1.apps/web'])('%s names it', (of) => {
  expect(new Tape().web().outcome(on(of, 'self.spec.replicas + 1 == 4 && self.spec.replicas / 2 == 1'))).toBe('passed');
});

test.each([
  ['pods', 3],
  ['po -l app=web', 2],
  ['pods -l app!=web', 1],
  ['pods -l app in (web, db),!tier', 3],
  ['pods for deploy/web', 2],
])('%s lists %i', (of, count) => {
  const tape = new Tape().pod('a', true).pod('b', false).pod('c', true, 'db').web().wait(2);
  expect(tape.outcome(`${on(of, `size(self) == ${count}`)}\nfor: 2`)).toBe('passed');
});

test.each([
  'quantity("0.2") == quantity("200m") && quantity("1Gi") != quantity("1G")',
  'quantity("1n").isLessThan(quantity("2n")) && quantity("1Ki").isGreaterThan(quantity("1k"))',
  'quantity("1").compareTo(quantity("2")) == -1 && quantity("-5m").sign() == -1',
  'quantity("50k").add(20).sub(quantity("100k")).sub(-50000).asInteger() == 20',
  'quantity("250m").asApproximateFloat() == 0.25 && !quantity("250m").isInteger() && !isQuantity("1 GB")',
])('%s', (expression) => {
  expect(new Tape().web().outcome(on('deploy/web', `has(self.spec) && ${expression}`))).toBe('passed');
});

test.each([
  ['deploy/other', 'never: self.spec.replicas > 9'],
  ['pods -l app=none', 'always: self.all(p, ready(p))'],
  ['pods -l app=none', 'never: self.exists(p, ready(p))'],
  ['deploy/web', 'never: self.status.typo > 9'],
  ['deploy/web', 'never: self.spec.replicas'],
  ['pods', 'never: self.exists(p, p.typo)'],
  ['pods', 'always: self.filter(p, p.typo).size() == 0'],
  ['{ web: deploy/web, other: deploy/other }', 'always: web.spec.replicas == 3'],
])('nothing passes by default: %s, %s', (of, operator) => {
  expect(new Tape().web().pod('a', true).wait(60).outcome(`of: ${of}\n${operator}\nfor: 5`)).toMatch(
    /^pending [a-z-]+$/,
  );
});

test('a hold starts again after a break, and for a new object of the same name', () => {
  const check = '{ of: deploy/web, always: self.status.readyReplicas >= 3, for: 10s }';
  const tape = new Tape().web().wait(9).web({ ready: 2 }).web({ ready: 3 }).wait(9);
  expect(tape.web({ uid: 'second' }).wait(9).outcome(check)).toBe('pending holding...');
  expect(tape.wait(1).outcome(check)).toBe('passed');
});

test('a task statement is graded clause by clause', () => {
  const check = `
of: { web: deployment/web, hpa: hpa for deployment/web }
eventually:
  - { that: web.spec.template.version == 2, reason: old-version }
  - { that: hpa.spec.maxReplicas == 10, reason: wrong-max, seen: the maximum is wrong, next: edit it, fails: true }`;
  const tape = new Tape().web();
  expect(tape.outcome(check)).toBe('pending old-version');
  expect(tape.web({ version: 2 }).hpa('any', 10, 'deployment').outcome(check)).toBe('pending missing');
  expect(tape.hpa('any', 5).outcome(check)).toBe('failed wrong-max');
  expect(tape.message(check)).toContain('Seen: the maximum is wrong: hpa.spec.maxReplicas is 5. Next: edit it.');
  expect(new Tape().hpa('a', 10).hpa('b', 10).web({ version: 2 }).outcome(check)).toBe('failed ambiguous');
  expect(tape.hpa('any', 10).outcome(check)).toBe('passed');
});

test('a message on a list names a member that does not fit', () => {
  const message = new Tape().pod('b', false).pod('a', true).message(on('pods', 'self.all(p, ready(p))'));
  expect(message).toContain('self has 2 objects, 1 of them fits self.all(p, ready(p)), but not b');
});

test('all needs its states at the same time, built-in checks included', () => {
  const check = `all: [{ nodeReady: true }, ${ready}]`;
  const node = { status: { conditions: [{ type: 'Ready', status: 'True' }] } };
  const tape = new Tape().web().web({ ready: 0 }).put('Node', 'n', node);
  expect(tape.outcome(check)).toBe('pending not-met...');
  expect(tape.web({ ready: 1 }).outcome(check)).toBe('passed');
});

test('has() looks past an index, as in Kubernetes', () => {
  const expression = 'has(self[0].spec) && !has(self[0].spec.x) && self.all(p, has(p.status.conditions[0].type))';
  expect(new Tape().pod('a', true).outcome(on('pods', expression))).toBe('passed');
  expect(new Tape().pod('a', true).outcome(on('pods', '!has(self[1].spec)'))).toBe('pending not-met...');
});

test("a pass can be told in the author's words", () => {
  const check = `${on('deploy/web', 'self.spec.replicas == 3')}\npassed: web has three replicas`;
  expect(new Tape().web().message(check)).toBe('Seen: web has three replicas.');
});
