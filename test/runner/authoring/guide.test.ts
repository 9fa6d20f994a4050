import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';

const example = packagePath('examples', 'rolling-update');
const files = Object.fromEntries(readdirSync(example).map((name) => [name, readFileSync(join(example, name), 'utf8')]));

test("the guide's listings are the example's files, and its lab.yaml has at most 40 lines", () => {
  const guide = readFileSync(packagePath('docs', 'authoring.md'), 'utf8');
  const listings = [...guide.matchAll(/^`rolling-update\/(\S+)`:\n\n```\w+\n(.*?)^```/gms)];
  expect(Object.fromEntries(listings.map(([, name, text]) => [name, text]))).toEqual(files);
  expect(files['lab.yaml'].trimEnd().split('\n').length).toBeLessThanOrEqual(40);
});
