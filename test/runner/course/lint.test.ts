import { readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseDirs, labDirs } from '../../../runner/course/folders.ts';
import { lintLab, loadLab } from '../../../runner/course/load-lab.ts';
import { fillWorkingCopy } from '../../../runner/course/working-copy.ts';
import { packagePath } from '../../../runner/support/paths.ts';
import { head, labFolder } from '../../helpers/lab-folder.ts';

const said = (dir: string) =>
  lintLab(dir).map(
    ({ file, line, message, suggestion }) => `${relative(dir, file)}:${line}: ${message} | ${suggestion}`,
  );
const task = 'check: { nodeReady: true }';
const quiz = (right: boolean) =>
  `quiz: { ask: Why, options: [{ say: A, because: So, right: ${right} }, { say: B, because: No }] }`;

/** A sound first step on line 5, and then these from line 6. */
function lint(steps: string[], files = {}, rest = '') {
  const lines = [`id: first, solution: 'true', ${task}`, ...steps].map((step) => `  - { ${step} }\n`);
  return said(labFolder({ 'lab.yaml': `${head}steps:\n${lines.join('')}${rest}`, ...files }));
}

test('the course and the examples have no problems', () => {
  expect([...courseDirs(), ...labDirs(packagePath('examples'))].flatMap(said)).toEqual([]);
});

test.each([
  ['id: b, titel: B', /unknown key titel \| did you mean title\?/],
  ['ID: b', /unknown key ID \| did you mean id\? Letter case/],
  ['id: b, title: This, and that', /quotes around text that holds a comma/],
  ['id: B', /id cannot be "B" \| use lower-case/],
  ['title: B', /id is missing/],
  ['id: b, xp: lots', /xp must be a number, not "lots"/],
  ['id: b, xp: {{points}}', /placeholder .* \| put it in quotes/],
  ['id: b, xp: "{{points}}"', /no such value as \{\{points}} \| add points under values/],
  ['id: first', /another step is called first, on line 5/],
  ['id: b, after: frist', /no earlier step is called frist \| did you mean first\?/],
  ['id: b, after: [b]', /no earlier step is called b/],
  ['id: b, only: [kidn]', /cannot be kidn \| did you mean kind\?/],
  ['id: b, only: Kind', /did you mean kind\? Letter case/],
  ['id: b, check: { boundedAtMin: deployment/a }', /unknown key boundedAtMin \| did you mean boundedAtMax\?/],
  ['id: b, check: { serving: { of: deployment/a, fo: 1 } }', /unknown key fo/],
  ['id: b, check: { scaledUp: deployment/a }', /number called cpu/],
  ['id: b, check: { of: deploy/a, eventually: self.spec.replicas > }', /eventually: bad CEL/],
  ['id: b, check: { of: deploy/a, eventually: slef.spec.paused }', /unknown variable: slef \| use self/],
  ['id: b, check: { of: deploy/a, always: self.spec.paused }', /no deadline \| add for/],
  ['id: b, check: { of: deploy/a, eventually: [{ that: self.x, raeson: a }] }', /did you mean reason\?/],
  ['id: b, check: { all: [{ module: ./grader.ts }] }', /no file \.\/grader\.ts/],
  ['id: b, hints: [{ say: Look, wen: x }]', /unknown key wen \| did you mean when\?/],
  [`id: b, ${quiz(false)}`, /no option is right \| add "right: true"/],
  [`id: b, ${task}, ${quiz(true)}`, /both check and quiz/],
  [`id: b, ${task}, wrong: [{ why: w, answer: a }]`, /answer does not fit .* \| give its commands as run/],
  [`id: b, ${quiz(true)}, wrong: [{ why: w, run: a }]`, /run does not fit a step with quiz/],
  [`id: b, ${task}, right: [{ why: w }]`, /does nothing/],
  [`id: b, ${task}, right: [{ why: w, run: a, answer: a }]`, /both run and answer \| keep only run/],
  [`id: b, ${task}, right: [{ why: w, run: a, from: firs }]`, /did you mean first\?/],
  ['id: b, solution: kubectl get pods', /a solution and no check/],
  ['id: b, text: lesson.md', /no file lesson\.md \| did you mean Lesson\.md\? Letter case/],
  ['id: lesson', /did you mean Lesson\.md/],
  ['id: b, text: ../mine/Lesson.md', /outside the lab's folder/],
  ['id: b, edit: /etc/hosts', /outside the lab's folder/],
  ['id: b, edit: app.yml', /did you mean app\.yaml\?/],
  ['id: b, setup: kubectl apply -f ap.yaml', /no file ap\.yaml \| did you mean app\.yaml\?/],
  ['id: b, setup: "true && kubectl apply --filename=other.yaml"', /no file other\.yaml \| create it/],
  ['id: b, look: [X=1 ./cheat.sh now]', /did you mean wrong\/cheat\.sh\?/],
  ['id: b, retry: bash again.sh', /no file again\.sh/],
])('a step with %s has one problem', (step, problem) => {
  const problems = lint([step], { 'Lesson.md': '', 'app.yaml': 'a: 1', 'wrong/cheat.sh': '' });
  expect(problems).toEqual([expect.stringMatching(problem)]);
  expect(problems[0]).toMatch(/^lab\.yaml:6: /);
});

test.each([
  'kubectl get hpa -o yaml >made.yaml && kubectl apply -f made.yaml',
  'cp -r k8s made; kubectl apply -f made/app.yaml -f k8s/ -f ./k8s/app.yaml,metrics-server.yaml',
  './make.sh\nkubectl apply -f made.yaml',
  './make.py\nkubectl apply -f made.yaml',
  'kubectl logs -f deployment/hello; rm -f gone; tail -f log; kubectl exec a -- rm -f b',
  'kubectl apply -f - <<EOF\n./not-a-command\nEOF',
  'kubectl apply -f "$FILE" -f k8s/*.yaml -f https://example.com/a.yaml -f <(echo)',
  'cd k8s && kubectl apply -f app.yaml',
  '# ./gone.sh\necho "./gone.sh"',
])('the command %j lacks no file', (command) => {
  const files = { 'k8s/app.yaml': '', 'make.sh': 'echo >made.yaml', 'make.py': '#!/bin/python3\nopen("made.yaml")' };
  expect(lint([`id: b, setup: ${JSON.stringify(command)}`], files, 'addons: [metrics-server]')).toEqual([]);
});

test('what only a wrong answer makes is not there for the next step', () => {
  const steps = [`id: b, ${task}, wrong: [{ why: w, run: touch x.yaml }]`, 'id: c, setup: kubectl apply -f x.yaml'];
  expect(lint(steps)).toEqual([expect.stringMatching(/^lab\.yaml:7: .*x\.yaml/)]);
});

test('a step may come after shuffled steps, but not after one that it is shuffled with', () => {
  const steps = ['id: b, shuffle: true, after: first', 'id: c, shuffle: true, after: b', 'id: d, after: [b, c]'];
  expect(lint(steps)).toEqual([expect.stringMatching(/^lab\.yaml:7: b is shuffled with this step/)]);
});

test.each([
  [[task, `${task}, solution: a`, task], []],
  [[`${task}, setup: a`, task], []],
  [[task, task, `${task}, solution: a`], ['s1']],
  [[quiz(true), task], ['s1']],
  [[`${task}, wrong: [{ why: w, run: a }]`, `${task}, solution: a`], ['s0']],
])('of the steps %j, %j lack a solution', (steps, ids) => {
  const yaml = `${head}steps:\n${steps.map((step, index) => `  - { id: s${index}, ${step} }\n`).join('')}`;
  const problems = said(labFolder({ 'lab.yaml': yaml }));
  expect(problems.map((problem) => /step (\w+) has no solution/.exec(problem)?.[1])).toEqual(ids);
});

const faulty = {
  'lab.yaml': `format: 2
title: A lab
gaol: Learn.
addons: [metric-server]
values: { window: 30 }

steps:
  - id: one
    ${task}
    solution: |
      ./go.sh
      ./gone.sh
  - id: one
    xp: -1
`,
  'one.md': 'Wait\n\n{{widow}} s.\n',
  'go.sh': '#!/bin/sh\n\nkubectl apply -f App.yaml\n',
  'app.yaml': 'kind: A\n---\nkind: B\n\tname: b\n',
  'hpa.yaml': 'kind: A\nwindow: "{{window}}"\n',
};

test.each([
  ['LF', (text: string) => text],
  ['CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('every problem is found at once, at its line, with %s', (_, save) => {
  const dir = labFolder(Object.fromEntries(Object.entries(faulty).map(([name, text]) => [name, save(text)])));
  expect(said(dir)).toEqual(
    [
      /^app\.yaml:4: this is not YAML/,
      /^go\.sh:3: .*did you mean app\.yaml/,
      /^hpa\.yaml:2: .*not filled in manifests/,
      /^lab\.yaml:1: .*reads format 1/,
      /^lab\.yaml:3: .*did you mean goal/,
      /^lab\.yaml:4: .*did you mean metrics-server/,
      /^lab\.yaml:12: .*no file gone\.sh/,
      /^lab\.yaml:13: another step is called one/,
      /^lab\.yaml:14: xp: it cannot be negative/,
      /^one\.md:3: .*did you mean window/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');

test.each([
  ['an empty file', '', /must be keys with values/],
  ['a key given twice', `${head}title: Again`, /:4: .*duplicated/],
  ['a no-break space', head.replace(': ', ':\u00A0'), /no-break space/],
  ['a Markdown fence', `\`\`\`yaml\n${head}\`\`\`\n`, /belong to Markdown/],
  ['an alias bomb', `a0: &a0 x\n${bomb}`, /limit of 20,000 entries/],
  ['an alias of itself', 'a: &a [*a]', /limit of 50 levels/],
  ['deep nesting', `a: ${'['.repeat(100_000)}`, /nest it less deeply/],
  ['a long text, often', `a: &a ${'x'.repeat(500_000)}\nb: [*a, *a]`, /limit of 1,048,576 characters/],
  [
    'a long value, often',
    `values: { a: ${'x'.repeat(500_000)} }\ngoal: a ${'{{a}}'.repeat(9999)}`,
    /shorten the value a/,
  ],
  ['2 MiB', '#'.repeat(2 ** 21), /limit of 1 MiB/],
])('%s is refused', (_, text, problem) => {
  expect(said(labFolder({ 'lab.yaml': text }))).toEqual([expect.stringMatching(problem)]);
});

test.each([
  ['a.md', `Text.\n\n${'>'.repeat(9000)} deep`, /^a\.md:3: .*limit of 20 levels/],
  ['a.md', `${'*'.repeat(900)}deep${'*'.repeat(900)}`, /^a\.md:1: .*limit of 20 levels/],
  ['a.md', 'word '.repeat(14_000), /^a\.md:1: .*limit of 64 KiB/],
  ['app.yaml', `a0: &a0 x\n${bomb}`, /^app\.yaml:1: .*limit of 500,000 entries/],
  ['app.yaml', 'a: &a [*a]', /^app\.yaml:1: .*limit of 100 levels/],
])('%s past a limit is refused (%#)', (file, text, problem) => {
  expect(lint(['id: a'], { [file]: text })).toEqual([expect.stringMatching(problem)]);
});

const ours = readFileSync(packagePath('tilt/metrics-server.yaml'), 'utf8');

test.each([
  [['--metric-resolution=10s'], /10s by default is over 90% of .* 10s \| give it --kubelet-request-timeout=9s/],
  [['--metric-resolution', '11s'], /is over 90%/],
  [['--metric-resolution=15s', '--kubelet-request-timeout=13.6s'], /13.6s is over 90%/],
  [['--kubelet-request-timeout=1m'], /over 90% of .* 60s/],
  [['--metric-resolution=1m', '--metric-resolution=10s'], /is over 90%/],
  [['--metric-resolution=5s', '--kubelet-request-timeout=1s'], /under 10s/],
  [['--metric-resolution=15s', '--kubelet-request-timeout=13500ms'], undefined],
  [['--metric-resolution=10s', '--kubelet-request-timeout=9s'], undefined],
  [['--metric-resolution=15s'], undefined],
  [['--metric-resolution=$(PERIOD)'], undefined],
])('metrics-server with %j', (flags, problem) => {
  const manifest = ours.replace(/( +- )--metric-resolution.*\n.*\n/, (_, dash) =>
    flags.map((flag) => `${dash}${flag}\n`).join(''),
  );
  expect(lint([], { 'server.yaml': manifest })).toEqual(problem ? [expect.stringMatching(problem)] : []);
});

test('our own metrics-server starts at both paces', () => {
  for (const fast of [false, true]) {
    const dir = labFolder({ 'lab.yaml': `${head}addons: [metrics-server]\nsteps: [{ id: a }]` });
    fillWorkingCopy(loadLab(dir), dir, { withAnswers: false, fast });
    expect(readFileSync(join(dir, 'metrics-server.yaml'), 'utf8')).toContain(`resolution=${fast ? 10 : 15}s`);
    expect(said(dir)).toEqual([]);
  }
});

test('a lab.yml is told its name', () => {
  expect(labDirs(labFolder({ 'lab.yml': head })).flatMap(said)).toEqual([expect.stringContaining('name it lab.yaml')]);
});

test('links stay inside the folder', () => {
  const dir = labFolder({ 'lab.yaml': `${head}steps: [{ id: a }, { id: b }]`, 'x.md': '', '../secret': '{{secret}}' });
  for (const [name, target] of Object.entries({
    'a.md': 'x.md',
    'b.md': '../secret',
    loop: '.',
    '.#x.md': 'nothing',
  })) {
    symlinkSync(target, join(dir, name));
  }
  expect(said(dir)).toEqual([expect.stringMatching(/^b\.md:1: .*outside/), expect.stringMatching(/^loop:1: /)]);
});

test('any data in any place of a lab gives problems with a line and a suggestion, and no crash', () => {
  const dir = labFolder({ 'lab.yaml': '' });
  const words = [...new Set(readFileSync(join(courseDirs()[0], 'lab.yaml'), 'utf8').match(/\w+(?=:)/g))];
  const key = fc.constantFrom(...words, 'after', 'edit', 'setup', 'quiz', 'from', 'run', '__proto__', 'toString');
  const anything = fc.anything({ key, maxDepth: 2 });
  const owner = fc.dictionary(key, anything);
  const property = fc.property(owner, fc.array(fc.oneof(owner, anything), { maxLength: 3 }), (top, steps) => {
    labFolder({ 'lab.yaml': JSON.stringify({ steps, ...top }, null, 1) }, dir);
    const problems = lintLab(dir);
    return problems.length > 0 && problems.every(({ line, suggestion }) => line >= 1 && suggestion !== '');
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
