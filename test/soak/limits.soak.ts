import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../helpers/cli.ts';
import { head, labFolder } from '../helpers/lab-folder.ts';
import { header, jsonLines } from '../helpers/recordings.ts';

const mebibyte = 2 ** 20;
const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
const bomb = ['a0: &a0 x', ...aliases].join('\n');
const staircase = Array.from({ length: 1000 }, (_, depth) => `${' '.repeat(depth)}a:`).join('\n');

const lab = (files) => () => ['lint', labFolder({ 'lab.yaml': `${head}steps: [{ id: a }]`, ...files })];
const labYaml = (text) => lab({ 'lab.yaml': text });
const step = (rest, files = {}) =>
  lab({ 'lab.yaml': `${head}steps: [${JSON.stringify({ id: 'a', ...rest })}]`, ...files });
const cel = (eventually) => step({ solution: 'true', check: { of: 'deploy/web', eventually } });
const given =
  (command: string[], text: string, size = 0) =>
  ({ write }) => {
    const file = write('input', text);
    if (size) truncateSync(file, size);
    return [...command, file];
  };
const recording = (line, size?) => given(['grade'], jsonLines([header]) + line, size);
const saved = (text, size?) => given(['explain', '-f'], text, size);

const cases = {
  'lab.yaml: size': labYaml('#'.repeat(9 * mebibyte)),
  'lab.yaml: aliases': labYaml(bomb),
  'lab.yaml: entries': labYaml(`a: [${'1,'.repeat(500_000)}]`),
  'lab.yaml: brackets': labYaml('['.repeat(mebibyte)),
  'lab.yaml: indentation': labYaml(staircase),
  'lab.yaml: placeholders': labYaml(`values: { a: ${'x'.repeat(500_000)} }\ngoal: a ${'{{a}}'.repeat(99_999)}`),
  'a folder: files': lab(Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [n, '']))),
  'CEL: size': cel(`${'self.a||'.repeat(100_000)}true`),
  'CEL: nesting': cel(`${'('.repeat(1900)}self.a${')'.repeat(1900)}`),
  'a lesson: size': lab({ 'a.md': '['.repeat(mebibyte) }),
  'a lesson: quotes': lab({ 'a.md': '>'.repeat(60_000) }),
  'a lesson: lists': lab({ 'a.md': `${'- '.repeat(30_000)}a` }),
  'a lesson: emphasis': lab({ 'a.md': `${'*'.repeat(30_000)}a${'*'.repeat(30_000)}` }),
  'a manifest: size': lab({ 'app.yaml': '#'.repeat(9 * mebibyte) }),
  'a manifest: aliases': lab({ 'app.yaml': bomb }),
  'a manifest: nesting': lab({ 'app.yaml': '['.repeat(8 * mebibyte) }),
  'a try script: size': given(['try', '5'], '#'.repeat(200_000)),
  'a try script: endless': () => ['try', '5', '/dev/zero'],
  'explain: size': saved('', 300 * mebibyte),
  'explain: endless': () => ['explain', '-f', '/dev/zero'],
  'explain: aliases': saved(bomb),
  'explain: nested YAML': saved(`a: ${'['.repeat(16 * mebibyte)}`),
  'explain: nested JSON': saved(`{"a":${'['.repeat(16 * mebibyte)}`),
  'a recording: a line': recording('{', 300 * mebibyte),
  'a recording: nesting': recording(`{"a":${'['.repeat(8 * mebibyte)}`),
};

test.for(Object.entries(cases))('%s is refused under a heap of 256 MB', async ([name, prepare]) => {
  const user = newUser({ NODE_OPTIONS: '--max-old-space-size=256' });
  const { exitCode, all, durationMs } = await user.run(prepare(user), { all: true, timeout: 60_000 });
  console.log(`${name}: ${Math.round(durationMs)} ms`);
  expect(all).toMatch(/limit|maxDepth|aliases/);
  expect(all).not.toMatch(/^ +at /m);
  expect(exitCode).toBe(2);
});
