import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';
import { newUser } from '../../helpers/cli.ts';

/** A kubeconfig as a user has it, down to a context with our name, whose server counts its visitors. */
async function foreignCluster(user) {
  const server = createServer((socket) => {
    foreign.visits += 1;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const text = JSON.stringify({
    clusters: [{ name: 'scalelab', cluster: { server: `https://127.0.0.1:${server.address().port}` } }],
    users: [{ name: 'scalelab', user: { token: 'work' } }],
    contexts: [{ name: 'scalelab', context: { cluster: 'scalelab', user: 'scalelab' } }],
    'current-context': 'scalelab',
  });
  const foreign = { visits: 0, text, file: user.write('kubeconfig', text) };
  return foreign;
}

test("a script plays the learner, on a cluster of its own and never on the user's", async () => {
  const user = newUser();
  const foreign = await foreignCluster(user);
  const lines = [
    '\uFEFF#!/bin/sh',
    'scalelab up',
    'sed "s/name: hello$/name: mine/" hpa.yaml | sed "/Ref/,/min/s/mine/hello/" >mine.yaml',
    'kubectl apply -n class-7 -f mine.yaml',
    'exit 4',
    '',
  ];
  user.write('windows.sh', lines.join('\r\n'));
  const args = [
    'try',
    '5',
    'windows.sh',
    '--from',
    'hpa',
    '--namespace',
    'class-7',
    '--record',
    'out/run.jsonl',
    '--json',
  ];
  const { exitCode, stdout, stderr } = await user.run(args, { env: { KUBECONFIG: foreign.file } });

  expect(exitCode, stderr).toBe(1);
  expect(stderr).toContain('exited with 4');
  const outcome = JSON.parse(stdout);
  expect(outcome).toMatchObject({ lab: '05-scale-it', backend: 'embedded', xp: 35 });
  expect(outcome.steps.map(({ status }) => status)).toEqual([...Array(4).fill('passed'), ...Array(5).fill('pending')]);
  expect(outcome.steps[3].message).toContain('mine');

  const recording = readFileSync(join(user.dir, 'out/run.jsonl'), 'utf8');
  const [header, ...entries] = recording
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header).toMatchObject({ format: 1, lab: '05-scale-it', namespace: 'class-7' });
  expect(entries.map(({ t }) => t)).toEqual(entries.map(({ t }) => t).sort((a, b) => a - b));
  expect(entries.filter(({ type }) => type === 'gap')).toEqual([]);

  expect([foreign.visits, readFileSync(foreign.file, 'utf8')]).toEqual([0, foreign.text]);
  expect(existsSync(packagePath('labs/05-scale-it/mine.yaml'))).toBe(false);
  expect(readdirSync(join(user.home, 'scratch'))).toEqual([]);
  expect((await user.json('progress')).xp).toBe(0);
}, 120_000);

test("load.sh refuses the user's own cluster", async () => {
  const user = newUser();
  const foreign = await foreignCluster(user);
  const env = { KUBECONFIG: foreign.file };
  const direct = await user.run(['load', '30', '--url', 'http://hello'], { env });
  const script = await execa(packagePath('labs/05-scale-it/load.sh'), ['30'], { env, reject: false });
  for (const { exitCode, stderr } of [direct, script]) {
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('scalelab shell')]);
  }
  expect(foreign.visits).toBe(0);
});

test('a killed try takes its script with it, and the next run removes its folder', async () => {
  const user = newUser();
  // With job control, the sleeper leaves the script's process group.
  user.write('hang.sh', 'set -m; sleep 600 & echo "pid $!"; wait');
  const running = user.run(['try', '05', 'hang.sh']);
  let sleeper = 0;
  for await (const line of running.iterable({ from: 'stderr' })) {
    sleeper = Number(/^pid (\d+)/.exec(line)?.[1] ?? sleeper);
    if (sleeper) running.kill('SIGKILL');
  }
  const state = async () => (await execa('ps', ['-o', 'stat=', '-p', String(sleeper)], { reject: false })).stdout;
  await expect.poll(state, { timeout: 10_000 }).toMatch(/^(Z.*)?$/);
  expect(readdirSync(join(user.home, 'scratch'))).toHaveLength(1);
  const inAnotherContainer = `run-${running.pid}-1-abcdef`;
  mkdirSync(join(user.home, 'scratch', inAnotherContainer));
  await user.run(['down']);
  expect(readdirSync(join(user.home, 'scratch'))).toEqual([inAnotherContainer]);
}, 120_000);
