import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../runner/support/paths.ts';
import { newUser, program, scratchDir } from '../helpers/cli.ts';
import { Tmux } from '../helpers/tmux.ts';

const typing = (input: string) => ({ stdin: 'pipe', input }) as const;

test('labs 01 to 04 accept their right answers and reject their wrong ones, and download nothing', async () => {
  const empty = scratchDir();
  const user = newUser({ HOME: empty, XDG_CACHE_HOME: empty });
  const { stdout, stderr, exitCode } = await user.run(['test', '01', '02', '03', '04', '--wrong', '--json']);
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout).passed).toBeGreaterThan(70);
  expect(readdirSync(empty)).toEqual([]);
}, 60_000);

test('without a terminal, lines answer, the end of input ends the run, and it resumes', async () => {
  const user = newUser();
  const first = await user.run(['run', '01'], typing('\uFEFFhint\r\nA\r\n\r\nb\r\n8\r\n7\r\n'));
  expect(first.exitCode).toBe(1);
  expect(first.stdout).toMatch(/with no cluster.*a is wrong.*Hint: Find.*ceil\(7.2\) = 8.*You have 25 XP/s);
  expect(first.stdout).not.toMatch(/cluster stays|none cluster/);
  const second = await user.run(['run', '01'], typing('8\n2\n4\n6\n3\n4\nc'));
  expect(second.exitCode, second.stdout).toBe(0);
  expect(second.stdout).toMatch(/Resumed.*Read on:.*You have 135 XP/s);
}, 60_000);

test('scalelab answer reaches an open lab, which has loaded no Kubernetes client', async () => {
  const user = newUser();
  const coverage = scratchDir();
  const running = user.run(['run', '02'], { stdin: 'pipe', env: { NODE_V8_COVERAGE: coverage } });
  for await (const line of running) {
    if (line.includes('== Percent of what')) await user.run(['answer', '02', 'percent']);
    if (!line.includes('== Make it shrink')) continue;
    expect((await user.run(['answer', '02', 'shrink', '500m'])).stdout).toContain('500m requested = 16%');
    running.stdin?.end();
  }
  expect((await running).stdout).toContain('You have 15 XP');
  const loaded = readdirSync(coverage)
    .flatMap((file) => JSON.parse(readFileSync(join(coverage, file), 'utf8')).result)
    .filter(({ url }) => url.startsWith('file:'))
    .map(({ url }) => readFileSync(new URL(url), 'utf8'));
  expect(loaded.some((code) => code.includes('Resumed where you left off'))).toBe(true);
  expect(loaded.some((code) => code.includes('loadFromCluster'))).toBe(false);
}, 60_000);

test('a lab from outside the course runs once it is trusted, and the trust is for its path', async () => {
  const user = newUser();
  for (const dir of ['a/lab', 'b/lab'])
    cpSync(packagePath('labs', '02-requests'), join(user.dir, dir), { recursive: true });
  const exitCodeOf = async (...args: string[]) => (await user.run(['run', ...args])).exitCode;
  expect(await user.run(['run', 'a/lab'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--yes') });
  expect([await exitCodeOf('a/lab', '--yes'), await exitCodeOf('a/lab'), await exitCodeOf('b/lab')]).toEqual([1, 1, 2]);
}, 60_000);

test('a learner walks lab 02 in a real terminal', async () => {
  const tmux = new Tmux();
  onTestFinished(() => tmux.stop());
  await tmux.start([process.execPath, program, 'run', '02'], { SCALELAB_HOME: newUser().home, NO_COLOR: '1' });
  const walk = `with no cluster:Enter|generous:Enter|← 100m:Right Right|← 150m:Enter|Passed:Enter|no cap:Enter
    |← 100m:Left|← 75m:Enter|Passed:Enter|4 cores:c|▸ c:Enter|Passed:Enter|percentage of:Enter
    |← 100m:Left Left Left Left|ScalingActive=False:Enter|Passed:Enter|sidecar with:2|▸ b:Enter|Passed:Enter|95 XP in all:q`;
  for (const [cue, keys] of walk.split(/\s*\|/).map((move) => move.split(':'))) {
    await tmux.waitFor(new RegExp(cue.replaceAll(' ', '\\s+')));
    await tmux.keys(...keys.split(' '));
  }
  await tmux.waitFor('exit=0');
}, 60_000);
