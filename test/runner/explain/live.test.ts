import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';
import { cpu, hpa, pod, queue, rate, sample, steady } from '../../graders/explain/snapshots.ts';
import { newUser, program } from '../../helpers/cli.ts';
import { selfSigned } from '../../helpers/self-signed.ts';

test('on a real cluster it follows an HPA from no target to its maximum, and agrees with saved output', async () => {
  const { run, json, home, dir } = newUser();
  const none = await run(['explain']);
  expect(none).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/--context NAME.*-f FILE/) });
  await run(['up', '--backend', 'embedded', '--pace', 'fast']);
  const env = {
    SCALELAB_HOME: home,
    NODE: process.execPath,
    PROGRAM: program,
    LAB: packagePath('labs', '05-scale-it'),
  };
  const shell = (script) => execa('bash', ['-ec', `eval "$("$NODE" "$PROGRAM" env)"; ${script}`], { cwd: dir, env });
  const reaches = (words) =>
    expect.poll(async () => (await json('explain')).headline, { timeout: 40_000, interval: 500 }).toMatch(words);

  await shell('kubectl apply -f "$LAB/hpa.yaml"');
  await reaches(/its target does not exist/);
  await shell('kubectl apply -f "$LAB/app.yaml"');
  await reaches(/^Stuck at 1: .*nothing serves its metric/);
  await shell(
    'kubectl apply -f "$LAB/../../tilt/metrics-server.yaml"; kubectl rollout status deploy/hello; "$LAB/load.sh" 60',
  );
  await reaches(/^Holding 4: cpu .*maxReplicas is 4/);
  await shell(`kubectl get deploy,pods,podmetrics -o yaml >saved.yaml
    kubectl get horizontalpodautoscalers.v1.autoscaling -o yaml >>saved.yaml; "$LAB/load.sh" stop`);
  expect(await json('explain', '-f', 'saved.yaml')).toMatchObject({
    desiredReplicas: 4,
    hpaDesiredReplicas: 4,
    basis: 'objects',
  });
  await reaches(/^Holding 4: .*30 s window is not over/);
}, 180_000);

const hits = {
  type: 'Object',
  object: {
    describedObject: { apiVersion: 'v1', kind: 'Service', name: 'web' },
    metric: { name: 'hits' },
    target: { type: 'Value', value: '100' },
  },
};
const scaleTargetRef = { apiVersion: 'example.com/v1', kind: 'Fleet', name: 'web' };
const custom = '/apis/custom.metrics.k8s.io/v1beta2/namespaces/shop';
const samples = '/apis/metrics.k8s.io/v1beta1/namespaces/shop/pods?labelSelector=app=web';
const value = (kind, name, metric, amount) => ({
  kind: 'MetricValueList',
  items: [{ describedObject: { kind, name }, metric: { name: metric, selector: null }, value: amount }],
});
const answers = {
  '/apis/autoscaling/v2/namespaces/shop/horizontalpodautoscalers': {
    kind: 'HorizontalPodAutoscalerList',
    items: [hpa({ scaleTargetRef, metrics: [cpu(), rate, hits, queue] }, steady(1, 50))],
  },
  '/apis/example.com': { preferredVersion: { version: 'v2' } },
  '/apis/example.com/v2': {
    resources: [
      { name: 'fleets/status', kind: 'Fleet' },
      { name: 'fleets', kind: 'Fleet' },
    ],
  },
  '/apis/example.com/v2/namespaces/shop/fleets/web/scale': {
    kind: 'Scale',
    metadata: { name: 'web' },
    spec: { replicas: 1 },
    status: { replicas: 1, selector: 'app=web' },
  },
  '/api/v1': { resources: [{ name: 'services', kind: 'Service' }] },
  '/api/v1/namespaces/shop/pods?labelSelector=app=web': { kind: 'PodList', items: [pod('web-0')] },
  [samples]: { kind: 'PodMetricsList', items: [sample('web-0', 100)] },
  '/apis/custom.metrics.k8s.io': { preferredVersion: { version: 'v1beta2' } },
  [`${custom}/pods/*/rate?labelSelector=app=web`]: value('Pod', 'web-0', 'rate', '20'),
  [`${custom}/services/web/hits`]: value('Service', 'web', 'hits', '300'),
  '/apis/external.metrics.k8s.io/v1beta1/namespaces/shop/queue': {
    kind: 'ExternalMetricValueList',
    items: [{ metricName: 'queue', value: '120' }],
  },
};

/** A user with a work cluster: a custom target, adapters, a credential plugin, and a kubeconfig in two files. */
async function operator(forbidden = '') {
  const requests: string[] = [];
  const server = createServer(await selfSigned(), ({ method, url = '', headers }, response) => {
    requests.push(`${method} ${headers.authorization}`);
    const path = decodeURIComponent(url);
    response.writeHead(path === forbidden ? 403 : answers[path] ? 200 : 404);
    response.end(path === forbidden ? 'forbidden' : JSON.stringify(answers[path]));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { run, write } = newUser();
  chmodSync(write('login', `#!/bin/sh\necho '{"status":{"token":"secret"}}'\n`), 0o755);
  const cluster = { server: `https://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true };
  const contexts = [{ name: 'work', context: { cluster: 'c', user: 'u', namespace: 'shop' } }];
  const files = [
    write('config', JSON.stringify({ 'current-context': 'work', contexts, clusters: [{ name: 'c', cluster }] })),
    write('users', JSON.stringify({ users: [{ name: 'u', user: { exec: { command: './login' } } }] })),
  ];
  const explain = (...args) => run(['explain', ...args], { cwd: '/', env: { KUBECONFIG: files.join(delimiter) } });
  return { requests, explain, kubeconfig: () => files.map((file) => readFileSync(file, 'utf8')) };
}

test("a context is read only when named, with the plugin's token and nothing but GET", async () => {
  const { requests, explain, kubeconfig } = await operator();
  const before = kubeconfig();
  expect((await explain()).exitCode).toBe(2);
  expect((await explain('--context', 'home')).stderr).toContain('Choose from: work');
  expect(requests).toEqual([]);
  const { desiredReplicas, basis, reasons } = JSON.parse((await explain('--context', 'work', '--json')).stdout);
  expect([desiredReplicas, basis]).toEqual([4, 'objects']);
  for (const sum of ['2 × 1 ready pod = 2', '3 × 1 ready pod = 3', '120 ÷ 30 = 4'])
    expect(reasons.join()).toContain(sum);
  expect(new Set(requests)).toEqual(new Set(['GET Bearer secret']));
  expect(kubeconfig()).toEqual(before);
});

test('samples that the user may not read are unknown, and not a broken metric', async () => {
  const { explain } = await operator(samples);
  const { desiredReplicas, reasons } = JSON.parse((await explain('--context', 'work', '--json')).stdout);
  expect(desiredReplicas).toBeNull();
  expect(reasons).toContain('Reading metrics.k8s.io failed: forbidden');
});
