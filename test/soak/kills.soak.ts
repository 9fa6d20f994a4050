import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newUser, scratchDir } from '../helpers/cli.ts';
import { buildEarner, killRepeatedly } from '../runner/progress/kills.ts';

test('200 kills around progress writes lose and double no XP', async () => {
  const home = scratchDir();
  const delays = fc.sample(fc.noBias(fc.nat(30)), { seed: 1, numRuns: 200 });
  const { saved, locksLeft } = await killRepeatedly(await buildEarner(home), home, 'killed', delays, true);
  console.log(`${saved} saves; ${locksLeft} kills came in mid-write`);
  expect(locksLeft).toBeGreaterThan(20);
});

async function livingProcesses() {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args=']);
  return stdout
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), command: args.join(' ') }));
}

async function descendantsOf(root: number) {
  const all = await livingProcesses();
  const tree = new Set([root]);
  for (const member of tree) for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  return all.filter(({ pid }) => tree.has(pid));
}

const cases = ['try', 'test'].flatMap((command) =>
  ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'].flatMap((signal) =>
    ['kube-apiserver', '--url'].map((moment) => ({ command, signal, moment })),
  ),
);

// The two moments are while the cluster starts, and while load flows.
test.for(cases)('$command leaves no process 5 s after $signal at $moment', async ({ command, signal, moment }) => {
  const user = newUser();
  user.write('mine.sh', 'timeout 600 kubectl get pods -w & ./load.sh 300; wait');
  const running = user.run(command === 'try' ? ['try', '05', 'mine.sh', '--from', 'load'] : ['test', '05']);
  const commands = async () => (await descendantsOf(running.pid)).map(({ command }) => command).join('\n');
  await expect.poll(commands, { timeout: 120_000, interval: 200 }).toContain(moment);
  if (moment === '--url') await sleep(2000);
  const ours = await descendantsOf(running.pid);
  running.kill(signal);
  await sleep(5000);
  const left = (await livingProcesses()).filter(({ pid }) => ours.some((one) => one.pid === pid));
  expect(left).toEqual([]);
});
