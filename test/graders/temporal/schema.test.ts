import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import * as z from 'zod';
import { checkSchema } from '../../../graders/checks/catalog.ts';
import { issuesOf } from './tape.ts';

const web = 'of: deploy/web\n';
const fine = 'self.spec.paused';

test.each([
  [`${web}eventually: self.spec.replicas >`, /^eventually: bad CEL at character 21/],
  [`${web}eventually: [${fine}, { that: slef.x }]`, /^eventually.1.that: .*unknown variable: slef. Use self$/],
  [`${web}eventually: size(self.spec)`, /^eventually: this gives int/],
  [`${web}eventually: quantity(self.x) > 1`, /^eventually: bad CEL/],
  [`${web}eventually: 1 == 1`, /^eventually: this reads no object/],
  [`${web}eventually: oldSelf.spec.paused`, /unknown variable: oldSelf/],
  [`${web}eventually: [{ that: ${fine}, reason: Bad }]`, /^eventually.0.reason: use lower-case/],
  [`${web}eventually: [{ that: ${fine}, raeson: bad }]`, /^eventually.0: .*raeson/],
  [`${web}eventually: [{ reason: bad }]`, /^eventually.0.that: write a CEL/],
  [`${web}eventually: 3`, /^eventually: write a CEL expression/],
  [`${web}always: ${fine}`, /^always: this has no deadline. Add for/],
  [`${web}when: ${fine}\neventually: ${fine}`, /^eventually: this has no deadline. Add one/],
  [`${web}when: ${fine}\nnever: ${fine}\nfor: 1\nthen: [{ eventually: ${fine} }]`, /^then.0: this has no deadline/],
  [`${web}eventually: ${fine}\nwithin: 5`, /^within: a deadline needs a start/],
  [`${web}eventually: ${fine}\nfor: soon`, /^for: write a number of seconds/],
  [`eventually: ${fine}`, /name what the check reads/],
  [`of: deployment web\neventually: ${fine}`, /^of: write deployment\/web/],
  [`of: { a: pods -l a=b=c }\neventually: ${fine}`, /^of.a: "a=b=c" is not a label selector/],
  [`of: { my-app: pods }\neventually: ${fine}`, /^of.my-app: use a name/],
  [`of: pods\neventually: ${fine}`, /^eventually: bad CEL/],
  [`${web}nodeReady: true`, /^of: this does not go with nodeReady/],
  ['all: [{ of: pods, eventually: nope }]', /^all.0.eventually: bad CEL/],
  ['module: ../grader.ts', /^module: name a file inside/],
  ['serving: { of: pod/web }', /^serving.of: name a workload/],
])('%j is refused', (yaml, issue) => {
  expect(issuesOf(yaml)).toEqual([expect.stringMatching(issue)]);
});

test('every problem of a check is reported at once', () => {
  expect(issuesOf(`${web}always: nope\nnever: self.\nwihtin: 3`)).toHaveLength(4);
});

test('the JSON Schema describes the keys', () => {
  const { properties } = z.toJSONSchema(checkSchema({}), { io: 'input' });
  for (const key of ['of', 'when', 'eventually', 'then', 'all', 'module'])
    expect(properties[key].description).toBeTruthy();
});

test('the examples in the manual are valid', () => {
  const examples = [...readFileSync('docs/checks.md', 'utf8').matchAll(/```yaml\n(.*?)```/gs)];
  expect(examples.length).toBeGreaterThan(3);
  for (const [, example] of examples) expect(issuesOf(stringify(parse(example).check))).toEqual([]);
});
