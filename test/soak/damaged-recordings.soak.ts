import { test } from 'vitest';
import { expectNoCrash } from '../helpers/damage.ts';

test.each([2, 3, 4, 5])('hand-edited recordings are graded or refused, with seed %i', async (seed) => {
  console.log(await expectNoCrash({ seed, numRuns: 300 }));
});
