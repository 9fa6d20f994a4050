import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { loadLab } from '../../../runner/course/load-lab.ts';
import { listLabFiles } from '../../../runner/course/read/lab-files.ts';
import { fillWorkingCopy } from '../../../runner/course/working-copy.ts';
import { scratchDir } from '../../helpers/cli.ts';
import { head, labFolder } from '../../helpers/lab-folder.ts';

const labWith = (step: string, files = {}) =>
  loadLab(labFolder({ 'lab.yaml': `${head}steps: [{ id: a, check: { nodeReady: true }, ${step} }]`, ...files }));

function copyOf(lab, withAnswers = false) {
  const dir = scratchDir();
  fillWorkingCopy(lab, dir, { withAnswers, fast: false });
  return dir;
}

test("a learner's copy has only those answer files that the steps' own commands need", () => {
  const needed = {
    'right/fix.sh': '. "$(dirname "$0")/lib.sh"',
    'right/lib.sh': 'cat wrong/k8s/*',
    'wrong/k8s/a.yaml': '',
  };
  const spoilers = { 'right/other.sh': '', 'wrong/cheat.sh': '' };
  const never = { 'a.md': '', 'lab.schema.json': '', '.git/config': '' };
  const lab = labWith('solution: ./right/fix.sh, edit: notes.md', { ...needed, ...spoilers, ...never, 'notes.md': '' });
  expect(listLabFiles(copyOf(lab)).files).toEqual(['notes.md', ...Object.keys(needed)]);
  expect(listLabFiles(copyOf(lab, true)).files).toEqual(expect.arrayContaining(Object.keys(spoilers)));
});

test('a script with no .sh, CRLF, a BOM and no run bit runs, and other files keep their bytes', async () => {
  const data = Buffer.from([0xff, 0x0d, 0x0a, 0x00]);
  const dir = copyOf(labWith('solution: ./go', { go: '\uFEFF#!/bin/sh\r\necho went\r\n', data }));
  expect((await execa('./go', { cwd: dir })).stdout).toBe('went');
  expect(readFileSync(join(dir, 'data'))).toEqual(data);
});

test.each([
  ['UTF-16', Buffer.from('\uFEFF#!/bin/sh\r\necho went\r\n', 'utf16le')],
  ['blank lines first', '\r\n\r\n#!/bin/sh\r\n\r\necho went\r\n'],
])('a script with %s runs, whether its author or the learner saved it so', async (_, go) => {
  const authors = copyOf(labWith('solution: ./go', { go }));
  const lab = labWith('solution: ./go', { go: '#!/bin/sh\necho stayed\n' });
  const learners = copyOf(lab);
  rmSync(join(learners, 'go'));
  writeFileSync(join(learners, 'go'), go);
  fillWorkingCopy(lab, learners, { withAnswers: false, fast: false });
  for (const cwd of [authors, learners]) expect((await execa('./go', { cwd })).stdout).toBe('went');
});

test('a link that leads out of the lab is not copied, even if it appears after loading', () => {
  const lab = labWith('solution: ls', { '../secret': 'key', 'app.yaml': '' });
  symlinkSync('../secret', join(lab.dir, 'out'));
  symlinkSync('app.yaml', join(lab.dir, 'in'));
  expect(listLabFiles(copyOf(lab)).files).toEqual(['app.yaml', 'in']);
});
