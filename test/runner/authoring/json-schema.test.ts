import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { labJsonSchema } from '../../../runner/authoring/json-schema.ts';
import { courseDirs, labDirs, labFileIn } from '../../../runner/course/folders.ts';
import { packagePath } from '../../../runner/support/paths.ts';

const schema = JSON.parse(labJsonSchema());
const validate = new Ajv({ allowUnionTypes: true, strictTuples: false }).compile(schema);
const lab05 = readFileSync(labFileIn(labDirs('05')[0]), 'utf8');
const stepKeys = schema.properties.steps.items.properties;

test('another validator accepts every lab of the course and every example', () => {
  for (const dir of [...courseDirs(), ...labDirs(packagePath('examples'))]) {
    validate(parse(readFileSync(labFileIn(dir), 'utf8')));
    expect(validate.errors, dir).toBeNull();
  }
});

test.each([
  ['minutes:', 'minuets:', false],
  ['format: 1', 'format: 2', false],
  ['solution:', 'solutoin:', false],
  ['boundedAtMax', 'boundedAtMin', false],
  ['reason:', 'raeson:', false],
  ['xp: 15', 'xp: lots', false],
  ['xp: 15', 'only: [kidn]', false],
  ['xp: 15', 'xp: "{{max}}"', true],
])('with %s written as %s, it says %s', (from, to, isValid) => {
  expect(validate(parse(lab05.replace(from, to)))).toBe(isValid);
});

test('every key of a lab and of a step has a description for editors, and is in the reference', () => {
  const reference = readFileSync(packagePath('docs', 'lab-format.md'), 'utf8');
  for (const [key, { description }] of Object.entries({ ...schema.properties, ...stepKeys })) {
    expect(description, key).toMatch(/^[A-Z].+\.$/);
    expect(reference).toContain(`\`${key}\``);
  }
});
