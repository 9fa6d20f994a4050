import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execaNode } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { parseReport } from '../../runner/kube/reports.ts';
import { packagePath } from '../../runner/support/paths.ts';
import { scratchDir } from '../helpers/cli.ts';

const external = '/apis/external.metrics.k8s.io/v1beta1/namespaces';
const custom = '/apis/custom.metrics.k8s.io/v1beta2/namespaces';
const patiently = { timeout: 30_000 };

/** Pods on sockets, behind a router that takes a Service's name for its pod's. */
async function network() {
  const dir = scratchDir();
  const router = http.createServer().on('connect', ({ url }, socket) => {
    const pod = connect(join(dir, url.split('.')[0])).on('error', () => socket.destroy());
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(pod).pipe(socket);
  });
  await once(router.listen(join(dir, 'router')), 'listening');
  onTestFinished(() => void router.close());
  const start = (name: string, ...args: string[]) => {
    const env = {
      SCALELAB_NAMESPACE: 'lab',
      SCALELAB_POD: name,
      SCALELAB_SOCKET: join(dir, name),
      SCALELAB_ROUTER: join(dir, 'router'),
    };
    const pod = execaNode(packagePath('dist', 'workload.mjs'), args, { env, reject: false });
    onTestFinished(() => void pod.kill());
    return pod;
  };
  const get = async (name: string, path: string, client = http) => {
    const options = { socketPath: join(dir, name), path, agent: false, rejectUnauthorized: false };
    return (await once(client.get(options), 'response'))[0];
  };
  return { start, get, read: async (path: string) => json(await get('scalelab-adapter', path, https)) };
}

test('the adapter serves the depth of a queue that fills to its capacity, and that a worker empties', async () => {
  const { start, get, read } = await network();
  const queue = start('queue', 'queue', '--capacity=3', '--publish=queue=orders');
  await Promise.all([queue.getOneMessage(), start('scalelab-adapter', 'adapter').getOneMessage()]);
  const codes = [];
  for (let count = 0; count < 4; count += 1) codes.push((await get('queue', '/')).resume().statusCode);
  expect(codes).toEqual([200, 200, 200, 503]);
  const depths = async (path: string) => (await read(`${external}/${path}`)).items.map(({ value }) => value);
  await expect.poll(() => depths('lab/queue_depth?labelSelector=queue%3Dorders'), patiently).toEqual(['3']);
  expect(await depths('lab/queue_depth?labelSelector=queue%3Dmail')).toEqual([]);
  expect(await depths('other/queue_depth')).toEqual([]);
  expect(await read(`${external}/lab/depth`)).toMatchObject({
    code: 404,
    message: expect.stringContaining('queue_depth'),
  });
  expect(await read(`${external}/lab/queue_depth?labelSelector=%3D`)).toMatchObject({ code: 400 });

  start('worker-1', 'worker', '--job-ms=10');
  await expect.poll(() => depths('lab/queue_depth'), patiently).toEqual(['0']);
  queue.kill();
  const reports = (await queue).stdout.split('\n').flatMap((line) => parseReport(line) ?? []);
  expect(reports.at(-1)).toMatchObject({ depth: 0, done: 3 });
  expect(new Set(reports.flatMap(({ workers }) => workers))).toEqual(new Set(['worker-1']));
}, 60_000);

test("a pod's rate is served under its name by an adapter that starts later, until the pod ends", async () => {
  const { start, get, read } = await network();
  const web = start('shop-1', 'web', '--publish=app=shop');
  await web.getOneMessage();
  await start('scalelab-adapter', 'adapter').getOneMessage();
  const items = async () => (await read(`${custom}/lab/pods/%2A/requests_per_second?labelSelector=app%3Dshop`)).items;
  const visit = async () => (await get('shop-1', '/')).resume() && items();
  await expect
    .poll(visit, patiently)
    .toMatchObject([{ describedObject: { name: 'shop-1' }, value: expect.stringMatching(/^[1-9]/) }]);
  web.kill();
  await expect.poll(items, patiently).toEqual([]);
}, 60_000);

test('the cache is resident memory', async () => {
  const { start } = await network();
  const rssMb = async (mb: number) => {
    const pod = start(`web-${mb}`, 'web', `--cache-mb=${mb}`);
    await pod.getOneMessage();
    return (await Promise.all([pod.getOneMessage(), pod.sendMessage('usage')]))[0].rssBytes / 2 ** 20;
  };
  expect((await rssMb(64)) - (await rssMb(0))).toBeGreaterThan(48);
});

test.each([
  [['queue', '--capacity=0'], '--capacity must be a number from 1 to 10000'],
  [['web', '--publish=shop'], '--publish takes labels'],
  [['worker', '--url=http://queue.other'], 'must name a Service in the namespace lab'],
])('%j is refused', async (args, message) => {
  const { exitCode, stderr } = await (await network()).start('pod', ...args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
