import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLab } from '../../../runner/course/course.ts';
import { loadLab } from '../../../runner/course/load-lab.ts';
import { fillWorkingCopy } from '../../../runner/course/working-copy.ts';
import { UsageError } from '../../../runner/support/errors.ts';
import { scratchDir } from '../../helpers/cli.ts';

const original = findLab('05');
const labYaml = readFileSync(join(original.dir, 'lab.yaml'), 'utf8');

function copyWith(change: (text: string, file: string) => string | Buffer) {
  const dir = join(scratchDir(), original.id);
  cpSync(original.dir, dir, { recursive: true });
  for (const file of readdirSync(dir).filter((name) => statSync(join(dir, name)).isFile())) {
    writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8'), file));
  }
  return dir;
}
const content = (lab) => JSON.stringify({ ...lab, key: '' }).replaceAll(lab.dir, '');

test.each(['5', '05', '05-Scale-It', original.dir, join(original.dir, 'lab.yaml')])('%s names lab 05', (reference) => {
  expect(findLab(reference).id).toBe('05-scale-it');
});

test('lessons take their numbers from the values that the checks use', () => {
  const lab = loadLab(copyWith((text) => text.replace('window: 30 }', 'window: 45 }')));
  expect(lab.steps.find(({ id }) => id === 'hpa')?.lesson).toContain('look back 45 s');
});

test.each([
  ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('a lab saved with %s is the same lab, and its scripts run', (_, save) => {
  const lab = loadLab(copyWith(save));
  expect(content(lab)).toBe(content(original));
  const copy = scratchDir();
  fillWorkingCopy(lab, copy, { withAnswers: false, fast: false });
  expect(readFileSync(join(copy, 'load.sh'), 'utf8')).toBe(readFileSync(join(original.dir, 'load.sh'), 'utf8'));
  expect(readdirSync(copy).sort()).toEqual(['app.yaml', 'hpa.yaml', 'load.sh', 'metrics-server.yaml']);
});

test('a lab that is refused is refused with all that lint would say', () => {
  const dir = copyWith((text) => text.replace('    xp: 15', '    xp: lots').replace('-f hpa.yaml', '-f hap.yaml'));
  expect(() => loadLab(dir)).toThrow(/lab\.yaml:\d+: xp must be a number.*no file hap\.yaml/s);
});

test('steps and answers know their line', () => {
  const lines = labYaml.split('\n');
  for (const step of original.steps) {
    expect(lines[step.line - 1]).toBe(`  - id: ${step.id}`);
    for (const { line, why } of step.wrong) expect(lines[line - 1]).toContain(why);
  }
  expect(original.right[0].file).toBe(join(original.dir, 'lab.yaml'));
});

test('labs with one name in different places share no key', () => {
  const keys = [original, loadLab(copyWith((text) => text)), loadLab(copyWith((text) => text))].map(({ key }) => key);
  expect(keys[0]).toBe('05-scale-it');
  expect(new Set(keys).size).toBe(3);
});

test('no damage to lab.yaml ends in anything but a lab or a usage error', () => {
  const dir = copyWith((text) => text);
  const damage = fc.tuple(fc.nat(labYaml.length), fc.nat(40), fc.string({ maxLength: 4 }));
  const property = fc.property(damage, ([at, cut, insert]) => {
    writeFileSync(join(dir, 'lab.yaml'), labYaml.slice(0, at) + insert + labYaml.slice(at + cut));
    try {
      return loadLab(dir).steps.length > 0;
    } catch (error) {
      return error instanceof UsageError;
    }
  });
  fc.assert(property, { seed: 5, numRuns: 80 });
});
