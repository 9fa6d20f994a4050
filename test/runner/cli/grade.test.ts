import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser } from '../../helpers/cli.ts';
import { entries, fixture, fixtureText, header, jsonLines, liveOutcome, writeLab } from '../../helpers/recordings.ts';

const essence = ({ steps }) => steps.map(({ id, status, reason }) => [id, status, reason]);

test('a recording of format 1 gets the verdicts of its live run', async () => {
  const user = newUser();
  const { stdout, stderr, exitCode } = await user.run(['grade', fixture, '--json']);
  const outcome = JSON.parse(stdout);
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(outcome).toMatchObject({ lab: '05-scale-it', backend: 'embedded', xp: liveOutcome.xp });
  expect(essence(outcome)).toEqual(essence(liveOutcome));
  expect(existsSync(user.home)).toBe(false);
});

test('a recording cut in mid-line is graded as far as it goes, and says so', async () => {
  const user = newUser();
  const kept = entries.filter(({ t }) => t < 40_000);
  const file = user.write('cut.jsonl', `${jsonLines([header, ...kept])}{"t":40`);
  const { stdout, stderr, exitCode } = await user.run(['grade', file]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`cut off in line ${kept.length + 2}`)]);
  expect(stdout).toMatch(/passed +bounded.*pending +scaled-down.*7 of 9 steps passed/s);
});

test('a kind that was not recorded is named', async () => {
  const user = newUser();
  const file = user.write('old.jsonl', jsonLines([header, ...entries.filter(({ kind }) => kind !== 'Node')]));
  const { notes, steps } = await user.json('grade', file);
  expect([notes, steps[0].status]).toEqual([
    [expect.stringContaining('read Node, which the recording')],
    'inconclusive',
  ]);
});

test('a recording cannot name a folder, and --lab runs none of its scripts', async () => {
  const user = newUser();
  const touch = `touch "${user.dir}/ran"`;
  const step = { id: 'node', solution: touch, look: [touch], check: { nodeReady: true } };
  const dir = writeLab(join(user.dir, 'mine'), [step]);
  const files = [dir, 'mine', '../labs/05-scale-it'].map((lab, index) =>
    user.write(`${index}.jsonl`, jsonLines([{ ...header, lab }, ...entries])),
  );
  for (const file of files) {
    expect(await user.json('grade', file)).toEqual({ error: expect.stringContaining('--lab'), exitCode: 2 });
  }
  expect(await user.json('grade', files[1], '--lab', dir)).toMatchObject({ steps: [{ id: 'node', status: 'passed' }] });
  expect(existsSync(join(user.dir, 'ran'))).toBe(false);
});

test('shuffled questions regrade as they ran, with no cluster', async () => {
  const user = newUser();
  const steps = ['a', 'b', 'c', 'd'].map((id) => ({ id, shuffle: true }));
  const dir = writeLab(join(user.dir, 'reading'), steps);
  user.write('play.sh', 'true');
  const live = await user.run(['try', dir, 'play.sh', '--from', 'a', '--seed', '4', '--record', 'run.jsonl', '--json']);
  const again = await user.run(['grade', 'run.jsonl', '--lab', dir, '--json']);
  expect([again.exitCode, again.stdout]).toEqual([live.exitCode, live.stdout]);
  expect(JSON.parse(again.stdout).steps.map(({ id }) => id)).not.toEqual(['a', 'b', 'c', 'd']);
});

test("a recording of an outside lab is never taken for the course's lab of that name", async () => {
  const user = newUser();
  writeLab(join(user.dir, '05-scale-it'), [{ id: 'read' }]);
  user.write('play.sh', 'true');
  await user.run(['try', './05-scale-it', 'play.sh', '--record', 'run.jsonl']);
  const error = expect.stringMatching(/outside the course.*--lab/);
  expect(await user.json('grade', 'run.jsonl')).toEqual({ error, exitCode: 2 });
  expect((await user.json('grade', 'run.jsonl', '--lab', '05-scale-it')).notes).toContainEqual(error);
  const { steps, notes } = await user.json('grade', 'run.jsonl', '--lab', './05-scale-it');
  expect([steps.map(({ id }) => id), notes]).toEqual([['read'], undefined]);
});

test('report writes into a new folder, and never over its recording', async () => {
  const user = newUser();
  const file = user.write('run.jsonl', fixtureText);
  expect((await user.run(['report', file, '-o', 'out/run.html'])).exitCode).toBe(0);
  expect(readFileSync(join(user.dir, 'out/run.html'), 'utf8')).toContain('9 of 9 steps passed');
  expect((await user.run(['report', file, '-o', './run.jsonl'])).exitCode).toBe(2);
  expect(readFileSync(file, 'utf8')).toBe(fixtureText);
});

test("an author's grader module is loaded through --lab, and only so", async () => {
  const user = newUser();
  const dir = writeLab(join(user.dir, 'mine'), [{ id: 'own', check: { module: './own.ts' } }]);
  user.write(
    'mine/own.ts',
    `import { defineGrader, passed } from 'scalelab';
    console.error('the module ran');
    export default defineGrader({ watch: ['pods'], expected: 'nothing', start: () => () => passed('its own word') });`,
  );
  const file = user.write('run.jsonl', jsonLines([{ ...header, lab: 'mine' }, ...entries]));
  expect(await user.run(['grade', file])).toMatchObject({ exitCode: 2, stderr: expect.not.stringContaining('ran') });
  expect(await user.run(['grade', file, '--lab', dir])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('its own word'),
    stderr: 'the module ran',
  });
});
