import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSchema } from '../../../graders/checks/catalog.ts';
import { grade } from '../../../graders/grading.ts';
import { withGraderModules } from '../../../runner/course/grader-module.ts';
import { fast, hide } from '../../graders/lab.ts';
import { Tape } from '../../graders/temporal/tape.ts';
import { newUser, scratchDir } from '../../helpers/cli.ts';
import { labOf, stepOf } from '../../helpers/labs.ts';

const example = /```ts\n(.*?)```/s.exec(readFileSync('docs/checks.md', 'utf8'))[1];
const judging = (body: string) => `export default { watch: ['pods'], expected: 'x', start: () => ${body} }`;
const running = (tape: Tape, name: string) => tape.put('Pod', name, { status: { phase: 'Running' } });

function labWith(source?: string) {
  const dir = scratchDir();
  if (source) writeFileSync(join(dir, 'grader.ts'), source);
  const check = checkSchema({}).parse({ all: [{ module: './grader.ts' }] });
  return labOf('own', { dir, steps: [stepOf('step', { check, after: [] })] });
}

const verdictOf = (lab, { entries }) =>
  grade(lab.steps, { backend: '', namespace: 'lab', timing: fast }, entries).get('step');

test("the manual's grader runs from a bare folder, and forgets what came before a gap", async () => {
  const unloaded = labWith(`\uFEFF${example.replaceAll('\n', '\r\n')}`);
  const lab = await withGraderModules(unloaded);
  const tape = running(running(running(new Tape(), 'a').put('Pod', 'a', {}, 'delete').wait(1), 'b'), 'c');
  expect(verdictOf(lab, tape)).toMatchObject({ status: 'passed', seen: '3 ran' });
  expect(verdictOf(lab, hide({ timing: fast, entries: tape.entries }, 8, 9))).toMatchObject({ reason: 'too-few' });
  expect(verdictOf(unloaded, tape)).toMatchObject({ status: 'inconclusive', reason: 'module-not-loaded' });
});

test.each([
  [judging("() => { throw new Error('oops') }"), /grader.ts:1 failed: oops/],
  [judging('() => true'), /must return passed/],
  [judging("async () => { throw new Error('late') }"), /not be async/],
  [judging("(cluster) => cluster.all('secrets')"), /secrets, which is not under watch/],
  ['export const grader = 1', /must export default/],
  ['export default {', /grader.ts.* failed/],
  [undefined, /no such file/],
])('%s is an error, and no verdict', async (source, message) => {
  const graded = withGraderModules(labWith(source)).then((lab) => verdictOf(lab, new Tape()));
  await expect(graded).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
});

test("a link out of the lab's folder is not followed", async () => {
  const lab = labWith();
  symlinkSync(join(labWith(example).dir, 'grader.ts'), join(lab.dir, 'grader.ts'));
  await expect(withGraderModules(lab)).rejects.toThrow("outside the lab's folder");
});

test('neither lint nor a run that is not trusted loads a grader, and try does', async () => {
  const user = newUser();
  mkdirSync(join(user.dir, 'lab'));
  const steps = [{ id: 'own', solution: 'true', check: { module: './grader.ts' } }];
  user.write('lab/lab.yaml', JSON.stringify({ format: 1, title: 'Own', goal: 'Own', steps }));
  user.write('lab/own.md', 'Do it.');
  user.write(
    'lab/grader.ts',
    "import fs from 'node:fs'; import { milli } from 'scalelab'; fs.writeFileSync('ran', ''); throw milli('2' as string)",
  );
  await user.run(['lint', './lab']);
  expect((await user.run(['run', './lab'])).stderr).toContain('--yes');
  expect(existsSync(join(user.dir, 'ran'))).toBe(false);
  const { exitCode, stderr } = await user.run(['try', './lab', user.write('play.sh', 'true')]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('grader.ts failed: 2000')]);
  expect(existsSync(join(user.dir, 'ran'))).toBe(true);
});
