import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyProgress } from '../../../runner/progress/format.ts';
import { availableXp, award, earnedXp, rankOf, totalXp, xpFor } from '../../../runner/progress/xp.ts';
import { labOf } from '../../helpers/labs.ts';

test('finishing gives 40, and 50 more on a cluster', () => {
  expect(xpFor(labOf('a', { needsCluster: false }), ['one', 'two'])).toBe(60);
  expect(xpFor(labOf('a'), ['one', 'two'])).toBe(110);
  expect(xpFor(labOf('a'), ['one', 'one', 'other'])).toBe(10);
  expect(availableXp(labOf('a'))).toBe(110);
});

test('each step is credited once, and the bonus needs every step in one attempt', () => {
  const attempts = fc.array(fc.subarray(['one', 'two', 'other']));
  const property = fc.property(attempts, (all) => {
    const progress = emptyProgress();
    for (const passed of all) award(progress, labOf('a'), passed);
    const steps = ['one', 'two'].filter((id) => all.flat().includes(id));
    const finished = all.some((passed) => passed.includes('one') && passed.includes('two'));
    expect(earnedXp(progress, 'a')).toBe(steps.length * 10 + (finished ? 90 : 0));
  });
  fc.assert(property, { seed: 1 });
});

test('the total is over all labs', () => {
  const progress = emptyProgress();
  award(progress, labOf('a'), ['one']);
  award(progress, labOf('b'), ['one', 'two']);
  expect([totalXp(progress), earnedXp(progress, 'c')]).toEqual([120, 0]);
});

test('ranks begin at Explorer, and the last has no next', () => {
  expect(rankOf(0)).toEqual({ name: 'Explorer', next: { name: 'Apprentice', at: 150 } });
  expect([rankOf(149).name, rankOf(150).name]).toEqual(['Explorer', 'Apprentice']);
  expect(rankOf(2000)).toEqual({ name: 'Architect' });
});
