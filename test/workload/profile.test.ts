import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Profile } from '../../workload/profile.ts';

test('steps and ramps are stretched by the beat, and repeat as waves', () => {
  const profile = new Profile('4x1, 4-40X2', 10, 2);
  expect([profile.text, profile.seconds]).toEqual(['4x1,4-40x2', 60]);
  expect([0, 10, 20, 30, 35, 60].map((second) => profile.at(second))).toEqual([
    { rate: 4, due: 0 },
    { rate: 4, due: 40 },
    { rate: 22, due: 170 },
    { rate: 40, due: 480 },
    { rate: 4, due: 500 },
    { rate: 40, due: 960 },
  ]);
});

test.each(['', '4', '4x', '4x0', '0x1', '501x1', '4-x1', '4x1,', '4x1.2.3', '4x1;5x1'])('"%s" is refused', (text) => {
  expect(() => new Profile(text, 10, 1)).toThrow('Write each stage as');
});

test('a profile is bounded in time and in stages', () => {
  expect(() => new Profile('4x100', 10, 4)).toThrow('at most 3600 s');
  expect(() => new Profile(new Array(21).fill('4x1').join(), 1, 1)).toThrow('at most 20 stages');
});

test('what is due never falls, and never grows faster than the highest rate', () => {
  const rate = fc.integer({ min: 1, max: 500 });
  const stages = fc.array(fc.tuple(rate, rate, fc.integer({ min: 1, max: 30 })), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(stages, fc.nat(200), (list, second) => {
      const profile = new Profile(list.map(([from, to, tenths]) => `${from}-${to}x${tenths / 10}`).join(), 9, 2);
      const added = profile.at(second + 1).due - profile.at(second).due;
      expect(added).toBeGreaterThanOrEqual(0);
      expect(added).toBeLessThanOrEqual(Math.max(...list.map(([from, to]) => Math.max(from, to))));
    }),
    { seed: 1 },
  );
});
