import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { embedded } from '../../../../runner/clusters/embedded/backend.ts';
import { launchHost } from '../../../../runner/clusters/embedded/launch.ts';
import { components } from '../../../../runner/clusters/embedded/plan.ts';
import { EnvironmentError } from '../../../../runner/support/errors.ts';
import { packagePath } from '../../../../runner/support/paths.ts';
import { ensureTools } from '../../../../runner/tools/install.ts';
import { bundle } from '../../../helpers/bundle.ts';
import { controller, eventually, load, newPlace, pod, processesOf, service, web } from './rig.ts';

// The program finds dist/ by looking upwards from where it is.
const programDir = await mkdtemp(packagePath('dist', 'starter-'));
afterAll(() => rm(programDir, { recursive: true }));
const starter = await bundle(
  `import { embedded } from './runner/clusters/embedded/backend.ts';
   const request = JSON.parse(process.argv[2]);
   await embedded.start({ ...request, pace: 'fast', report() {} });
   console.log('started');
   if (request.disposable) process.stdin.resume();`,
  programDir,
);
const runStarter = ({ dir, id }, disposable) =>
  execa(process.execPath, [starter, JSON.stringify({ dir, id, disposable })]);

async function temporaryPlace() {
  const place = await newPlace();
  onTestFinished(() => place.discard());
  return place;
}

const allGone = (group) => eventually(async () => expect(await processesOf(group)).toEqual([]));

async function occupy(port) {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe("a learner's cluster", async () => {
  const cluster = await newPlace();
  afterAll(() => cluster.discard());
  const start = () => cluster.start({ disposable: false });
  const rolledOut = () => cluster.kubectl('rollout status deploy/hello --timeout=40s');

  test('outlives its starter, and is found again', async () => {
    await runStarter(cluster, false);
    const before = await cluster.state();
    expect((await start()).server).toBe(`https://127.0.0.1:${before.port}`);
    expect(await cluster.state()).toEqual(before);
    await cluster.apply(
      controller('Deployment', 'hello', web()),
      service('hello'),
      pod('load', load('http://hello', 1, 600), { restartPolicy: 'Never' }),
    );
    await rolledOut();
    await cluster.kubectl('wait pod/load --for=condition=Ready --timeout=40s');
  });

  test('restarts programs that die, and leaves its pods running', async () => {
    const { children } = await cluster.state();
    for (const pid of Object.values(children)) process.kill(pid, 'SIGKILL');
    await eventually(() => cluster.kubectl('scale deploy/hello --replicas=2'));
    await rolledOut();
    expect(await cluster.kubectl('get pod load')).toMatch(/1\/1 +Running +0/);
    for (const name of components) expect(await cluster.hostLog()).toContain(`Restarting ${name}`);
  });

  test('is revived after its host was killed, orphans and all', async () => {
    const access = await start();
    const { pid } = await cluster.state();
    const watchdog = (await processesOf(pid)).find(({ command }) => command.includes('/watchdog'));
    for (const victim of [watchdog.pid, pid]) process.kill(victim, 'SIGKILL');
    await eventually(async () => expect((await processesOf(pid)).map((each) => each.pid)).not.toContain(pid));
    expect(await processesOf(pid)).not.toEqual([]);

    expect(await start()).toEqual(access);
    await allGone(pid);
    expect(await cluster.kubectl('get pod load')).toMatch(/0\/1 +Unknown/);
    await cluster.kubectl('wait pods -l app=hello --for=condition=Ready --timeout=40s');
    expect(await cluster.kubectl('get pods -l app=hello')).toMatch(/1\/1 +Running +1 /);
    expect(await cluster.kubectl('logs deploy/hello')).toContain('Listening');
  });

  test('ends whole with its host, and moves if its port has been taken', async () => {
    const access = await start();
    const { pid, port } = await cluster.state();
    process.kill(pid, 'SIGKILL');
    await allGone(pid);
    await occupy(port);
    const moved = await start();
    expect(moved.server).not.toBe(access.server);
    expect(moved.cert).toBe(access.cert);
    await rolledOut();
  });

  test('ends when its folder is deleted', async () => {
    const { pid } = await cluster.state();
    await rm(cluster.dir, { recursive: true, maxRetries: 3 });
    await allGone(pid);
  });
});

test('a disposable cluster ends, pods and all, when its starter is killed', async () => {
  const cluster = await temporaryPlace();
  const running = runStarter(cluster, true);
  await once(running.stdout, 'data');
  await cluster.start();
  await cluster.apply(pod('web', web()));
  await cluster.kubectl('wait pod/web --for=condition=Ready --timeout=40s');
  const { pid } = await cluster.state();
  expect((await processesOf(pid)).some(({ command }) => command.includes('workload.mjs'))).toBe(true);
  running.kill('SIGKILL');
  await expect(running).rejects.toThrow('SIGKILL');
  await allGone(pid);
});

test('a start that is aborted leaves no process', async () => {
  const cluster = await temporaryPlace();
  const interrupt = new AbortController();
  const starting = cluster.start({ disposable: false, signal: interrupt.signal });
  const { pid } = await eventually(() => cluster.state());
  interrupt.abort();
  await expect(starting).rejects.toThrow('aborted');
  await allGone(pid);
});

test('a port that is taken just before the bind is given up for another, and remove ends everything', async () => {
  const cluster = await temporaryPlace();
  const tools = await ensureTools([...components], () => {});
  // Nothing else can lose that race on demand.
  const unlucky = join(cluster.dir, 'unlucky');
  const script = `#!/bin/sh
    [ -e tried ] || { : > tried; set -- "$@" --secure-port=${await occupy(0)}; }
    exec '${tools['kube-apiserver']}' "$@"`;
  await writeFile(unlucky, script, { mode: 0o700 });
  const plan = { id: cluster.id, pace: 'fast', disposable: true, tools: { ...tools, 'kube-apiserver': unlucky } };
  await launchHost(cluster.dir, plan);
  const { pid, ready } = await cluster.state();
  expect(ready).toBe(true);
  await embedded.remove(cluster);
  await allGone(pid);
});

test('a control plane that cannot start is explained, and leaves no process', async () => {
  const cluster = await temporaryPlace();
  await mkdir(join(cluster.dir, 'etcd/member/wal'), { recursive: true });
  await writeFile(join(cluster.dir, 'etcd/member/wal/0000000000000000-0000000000000000.wal'), 'damaged');
  const error = await cluster.start().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EnvironmentError);
  expect(error.message).toMatch(/etcd ended .*scalelab down/s);
  await allGone((await cluster.state()).pid);
});

test('remove spares a stranger that has a recorded process id', async () => {
  const cluster = await temporaryPlace();
  await embedded.remove(cluster);
  const stranger = execa('cat', { detached: true, reject: false });
  const state = { pid: stranger.pid, children: { etcd: stranger.pid }, ready: true };
  await writeFile(join(cluster.dir, 'host.json'), JSON.stringify(state));
  await embedded.remove(cluster);
  stranger.stdin.end('alive');
  expect((await stranger).stdout).toBe('alive');
});
