import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { parseReport } from '../../runner/kube/reports.ts';
import { packagePath } from '../../runner/support/paths.ts';
import { scratchDir } from '../helpers/cli.ts';

const workload = (args: string[], env: Record<string, string>) =>
  execaNode(packagePath('dist', 'workload.mjs'), args, { env: { SCALELAB_NAMESPACE: 'lab', ...env }, reject: false });

async function startApp(env = {}) {
  const socketPath = join(scratchDir(), 'web');
  const app = workload(['web'], { SCALELAB_SOCKET: socketPath, ...env });
  onTestFinished(() => void app.kill());
  await app.getOneMessage();
  const status = async (path: string) =>
    (await once(get({ socketPath, path, agent: false }), 'response'))[0].resume().statusCode;
  const cpuMs = async () => (await Promise.all([app.getOneMessage(), app.sendMessage('usage')]))[0].cpuMicros / 1000;
  return { socketPath, status, cpuMs };
}

test('a request costs at least its fixed CPU time', async () => {
  const app = await startApp();
  const before = await app.cpuMs();
  for (let count = 0; count < 20; count += 1) expect(await app.status('/')).toBe(200);
  expect((await app.cpuMs()) - before).toBeGreaterThanOrEqual(200);
});

test('past its limit the app sheds requests, and its probe is answered ahead of those that wait', async () => {
  const app = await startApp({ SCALELAB_CPU_LIMIT: '50' });
  const order: string[] = [];
  const ask = async (path: string) => order.push(`${path} ${await app.status(path)}`);
  await Promise.all([...Array.from({ length: 40 }, () => ask('/')), ask('/healthz')]);
  expect(order).toContain('/ 503');
  expect(order).toContain('/healthz 200');
  expect(order.at(-1)).toBe('/ 200');
});

test('the generator uses a connection for each request, accounts for every one, and stops by itself', async () => {
  const app = await startApp();
  const asked: string[] = [];
  const router = createServer().on('connect', (request, socket) => {
    const answered = asked.push(request.url) % 2 === 1;
    socket.on('error', () => {}).write(`HTTP/1.1 ${answered ? 200 : 404} -\r\n\r\n`);
    if (answered) socket.pipe(connect(app.socketPath).on('error', () => {})).pipe(socket);
  });
  const path = join(scratchDir(), 'router');
  await once(router.listen(path), 'listening');
  onTestFinished(() => void router.close());
  const { stdout, exitCode } = await workload(['load', '--url=http://hello', '--rate=5', '--seconds=2'], {
    SCALELAB_ROUTER: path,
  });
  const last = parseReport(stdout.split('\n').at(-1));
  expect(exitCode).toBe(0);
  expect(last.sent + last.skipped).toBe(10);
  expect(last).toMatchObject({
    sent: asked.length,
    served: Math.ceil(asked.length / 2),
    dropped: Math.floor(asked.length / 2),
  });
  expect(new Set(asked)).toEqual(new Set(['hello.lab.svc.cluster.local:80']));
});

test.each(['http://hello.other', 'http://127.0.0.1', 'https://hello', 'hello'])(
  'the generator refuses %s',
  async (url) => {
    const env = { SCALELAB_ROUTER: join(scratchDir(), 'none') };
    const { exitCode, stderr } = await workload(['load', `--url=${url}`, '--rate=1', '--seconds=1'], env);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('must name a Service in the namespace lab')]);
  },
);

test('the generator reports the profile that it plays, and accounts for all of it', async () => {
  const args = ['load', '--url=http://hello', '--profile=2x0.5,2-10x0.5', '--beat=1', '--waves=2'];
  const { stdout } = await workload(args, { SCALELAB_ROUTER: join(scratchDir(), 'none') });
  const last = parseReport(stdout.split('\n').at(-1));
  expect(last.order).toEqual({ profile: '2x0.5,2-10x0.5', waves: 2, beat: 1, seconds: 2, requests: 8, elapsed: 2 });
  expect(last.dropped + last.skipped).toBe(8);
});
