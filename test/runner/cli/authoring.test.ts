import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCourse } from '../../../runner/course/course.ts';
import { availableXp } from '../../../runner/progress/xp.ts';
import { newUser } from '../../helpers/cli.ts';
import { head, labFolder } from '../../helpers/lab-folder.ts';

test('new writes a lab on which the commands that it prints succeed', async () => {
  const { run, dir } = newUser();
  const { stdout } = await run(['new', '05']);
  const [lint, prove] = [...stdout.matchAll(/^ {2}scalelab (.+?) +#/gm)].map(([, command]) => command.split(' '));
  expect((await run(lint)).stdout).toBe('No problems in 1 lab.');
  const proved = await run([...prove, '--json']);
  expect(proved.exitCode, proved.stderr).toBe(0);
  const { results } = JSON.parse(proved.stdout);
  expect(results.map(({ lab, kind }) => `${lab} ${kind}`)).toEqual(expect.arrayContaining(['05 solution', '05 wrong']));
  const [, schemaFile] = /\$schema=(.+)/.exec(readFileSync(join(dir, '05', 'lab.yaml'), 'utf8'));
  expect(readFileSync(join(dir, '05', schemaFile), 'utf8').trim()).toBe((await run(['schema'])).stdout);
}, 300_000);

test('new never overwrites', async () => {
  const { run, dir } = newUser();
  labFolder({ 'mine/app.yaml': 'precious' }, dir);
  for (const path of ['mine', 'mine/app.yaml', 'mine/app.yaml/lab']) {
    expect(await run(['new', path])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/Name a.* folder/) });
  }
  expect(readdirSync(join(dir, 'mine'))).toEqual(['app.yaml']);
  expect(readFileSync(join(dir, 'mine', 'app.yaml'), 'utf8')).toBe('precious');
});

test("lint and list take an author's course, get past a broken lab and run none of its code", async () => {
  const { run, json, dir } = newUser();
  const ran = join(dir, 'ran');
  const step = `{ id: a, xp: '{{xp}}', setup: ./go.sh, solution: ./go.sh, check: { module: ./grader.ts } }`;
  const files = {
    'a/lab.yaml': `${head}\u001B[2Jx: [`,
    'b/lab.yaml': `${head}values: { xp: 7 }\nsteps: [${step}]`,
    'b/go.sh': `touch '${ran}'`,
    'b/grader.ts': `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(ran)}, '');`,
    'c/lab.yaml': `${head}steps: [{ id: a }]\n"\\e[2Jkey": 1`,
  };
  labFolder(files, join(dir, 'course'));
  const listed = await run(['list', 'course', '--json']);
  expect(listed).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('course/a is left out') });
  expect(JSON.parse(listed.stdout).map(({ id, xp }) => `${id} ${xp}`)).toEqual(['b 97', 'c 50']);
  const linted = await run(['lint', 'course']);
  expect(linted.exitCode).toBe(2);
  expect(linted.stdout).toMatch(
    /^course\/c\/lab\.yaml:5: unknown key key\n {2}use one of .*\n2 problems in 3 labs\.$/m,
  );
  expect(await json('lint', 'course/b', 'course/c')).toEqual({
    labs: ['b', 'c'],
    problems: [expect.objectContaining({ lab: 'c', line: 5, file: expect.stringMatching(/c\/lab\.yaml$/) })],
  });
  expect(existsSync(ran)).toBe(false);
});

test("list's quick reading agrees with loading the course", async () => {
  const loaded = loadCourse().map((lab) => {
    const { id, title, minutes, needsCluster } = lab;
    return { id, title, minutes, needsCluster, xp: availableXp(lab), earned: 0 };
  });
  expect(await newUser().json('list')).toEqual(loaded);
});
