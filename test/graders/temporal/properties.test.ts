import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordings } from './any-tape.ts';
import { verdictOf } from './tape.ts';

test('a list that is followed member by member gives what a pass over it gives', () => {
  const sweeps = fc.constantFrom(
    '.all(p, ready(p))',
    '.exists(p, !ready(p) || p.nope)',
    '.filter(p, ready(p)).size() == 2',
  );
  const property = fc.property(sweeps, recordings, (sweep, entries) => {
    const status = (list: string) => verdictOf(`of: pods\nnever: ${list}${sweep}\nfor: 3`, entries).status;
    expect(status('self')).toBe(status('self.map(p, p)'));
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
