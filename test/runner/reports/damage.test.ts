import { expect, test } from 'vitest';
import { newUser } from '../../helpers/cli.ts';
import { expectNoCrash } from '../../helpers/damage.ts';
import { header, jsonLines } from '../../helpers/recordings.ts';

test('hand-edited recordings are graded or refused', async () => {
  await expectNoCrash({ seed: 1, numRuns: 80 });
});

const list = (items: string) => `{"t":1,"type":"list","kind":"Pod","objects":[${items}0]}`;

test.each([
  ['five million objects', list('{},'.repeat(5_000_000)), 'limit of 1,000,000 items'],
  ['as many bad items as the limit allows', list('0,'.repeat(999_000)), 'objects.0: '],
  ['eight million levels', list('['.repeat(8_000_000)), 'limit of 100 levels'],
])('a line of %s is refused within a 256 MB heap', async (_, line, cause) => {
  const user = newUser({ NODE_OPTIONS: '--max-old-space-size=256' });
  const file = user.write('run.jsonl', `${jsonLines([header])}${line}\n`);
  expect(await user.json('grade', file)).toEqual({ error: expect.stringContaining(cause), exitCode: 2 });
});
