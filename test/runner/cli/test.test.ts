import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';
import { newUser } from '../../helpers/cli.ts';
import { writeLab } from '../../helpers/recordings.ts';

test('each flaw of a lab fails its own proof, and leaves its evidence', async () => {
  const user = newUser();
  const app = { id: 'app', solution: 'kubectl apply -f app.yaml', check: { serving: 'deployment/hello' } };
  const hpa = { id: 'hpa', solution: 'true', check: { autoscaled: 'deployment/hello' } };
  const late = { why: 'right, but late', run: '(sleep 3; kubectl apply -f app.yaml) &' };
  // The HPA is made by the very last command before the solution that should make it.
  const steps = [{ ...app, look: ['kubectl apply -f hpa.yaml'], wrong: [late] }, hpa];
  const dir = writeLab(join(user.dir, 'labs/flawed'), steps, { values: { min: 1, max: 4, cpu: 50, window: 30 } });
  for (const file of ['app.yaml', 'hpa.yaml']) copyFileSync(packagePath('labs/05-scale-it', file), join(dir, file));
  writeLab(join(user.dir, 'labs/broken'), [{ ...app, setup: 'echo no luck; exit 7' }]);

  const { stdout, stderr, exitCode } = await user.run(['test', 'labs', '--wrong', '--json', '--jobs', '3']);
  expect(exitCode, stderr).toBe(1);
  const { results } = JSON.parse(stdout);
  expect(results.map(({ status, message }) => `${status}: ${message}`)).toEqual([
    'failed: The set-up of the step app failed:\nno luck',
    expect.stringContaining('failed: The step hpa passed before the solution of hpa had run.'),
    expect.stringMatching(/^failed: The step app (rejected this wrong answer, and then passed|accepted this)/),
  ]);
  for (const { evidence } of results) {
    expect(stderr).toContain(evidence);
    expect(readdirSync(evidence).sort()).toEqual(['logs', 'recording.jsonl', 'report.html']);
  }
  expect(readdirSync(join(user.home, 'scratch'))).toEqual([]);
}, 300_000);

test('in GitHub Actions a failure is annotated, passing answers share a line, and lab text commands nothing', async () => {
  const user = newUser({ GITHUB_ACTIONS: 'true' });
  const right = ['a', 'b', 'c'].map((why) => ({ why, answer: 'read' }));
  const wrong = [{ why: 'x\n::add-mask::y ##[group]z', answer: 'read' }];
  writeLab(join(user.dir, 'reading'), [
    { id: 'one', right },
    { id: 'two', wrong },
  ]);
  const args = ['test', 'reading', '--wrong', '--junit', 'out/junit.xml'];
  const { stdout, exitCode } = await user.run(args, { env: { GITHUB_WORKSPACE: undefined } });
  const lines = stdout.split('\n');
  expect(exitCode).toBe(1);
  expect(lines.filter((line) => /^\s*::|##\[/.test(line))).toEqual([
    expect.stringMatching(/^::error file=reading\/lab\.yaml,line=6,title=.*::The step two accepted/),
  ]);
  expect(lines.filter((line) => line.startsWith('ok'))).toHaveLength(2);
  expect(stdout).toContain('judges 3 answers');
  expect(readFileSync(join(user.dir, 'out/junit.xml'), 'utf8')).toContain('tests="5" failures="1"');
  expect((await user.run([...args, '--json'])).stdout).not.toContain('##[');
  expect(await user.json('test', 'reading', '--match', 'ONE: B')).toMatchObject({ passed: 1, failed: 0 });
  expect(await user.json('test', 'reading', '--shard', '2/2')).toMatchObject({ results: [] });
});

test.each([
  [['--shard', '3/2'], /I from 1 to N/],
  [['--jobs', '0'], /from 1 to 32/],
  [['--match', 'no such proof'], /No proof has/],
  [['--junit', '.'], /Cannot write/],
])('test %j is refused before anything starts', async (args, message) => {
  expect(await newUser().json('test', '05', ...args)).toEqual({ error: expect.stringMatching(message), exitCode: 2 });
});
