import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timings } from '../lab.ts';
import { outcomeOf, verdictOf } from './playing.ts';
import { both, burst, down, flapping, play, policies, policy, ramp, up } from './waves.ts';

test.each([
  ['a long window down', flapping, down(120), 'passed'],
  ['no behavior', flapping, undefined, 'passed'],
  ['a window shorter than the lull', flapping, down(5), 'failed flapping'],
  ['an hour of window', flapping, down(3600), 'failed never-shrinks'],
  ['no way down', flapping, { scaleDown: { selectPolicy: 'Disabled' } }, 'failed never-shrinks'],
  ['never rising', flapping, up(600), 'failed never-rose'],
  ['a long window up', burst, up(120), 'passed'],
  ['a window shorter than the burst', burst, up(3), 'failed chased-burst'],
  ['the window in the other direction', burst, down(120), 'failed chased-burst'],
  ['an hour of window', burst, up(3600), 'failed never-grows'],
  ['the stricter of both policies', ramp, policies('Min', ...both), 'passed'],
  ['the looser of both policies', ramp, policies('Max', ...both), 'failed too-fast'],
  ['only Pods', ramp, policies('Max', both[0]), 'failed too-fast'],
  ['only Percent', ramp, policies('Max', both[1]), 'failed too-fast'],
  ['no behavior', ramp, undefined, 'failed too-fast'],
  ['a crawl', ramp, policies('Max', policy('Pods', 1, 600)), 'failed too-slow'],
])('%s, at every pace (%#)', (_, check, behavior, outcome) => {
  for (const timing of timings) expect(outcomeOf(check, play(check, behavior, { timing }))).toBe(outcome);
});

test("a rescale that leaves the count with no owner is still known to be the HPA's", () => {
  const recording = play(flapping, down(120));
  for (const { object } of recording.entries) delete object?.metadata.managedFields;
  expect(outcomeOf(flapping, recording)).toBe('passed');
});

test('a count that is put back just before the traffic is no part of the try, even if it has no owner', () => {
  const { timing, entries } = play(burst, up(120));
  const first = entries.findIndex(({ object }) => object?.kind === 'Deployment');
  delete entries[first].object.metadata.managedFields;
  const earlier = structuredClone(entries[first]);
  earlier.object.spec.replicas = 3;
  const later = entries.map((entry) => (entry.t > 0 ? { ...entry, t: entry.t + 1000 } : entry));
  expect(outcomeOf(burst, { timing, entries: later.toSpliced(first, 0, earlier) })).toBe('passed');
});

test('verdicts tell the counts', () => {
  expect(verdictOf(ramp, play(ramp, policies('Min', ...both))).seen).toContain('1 → 3 → 6');
  expect(verdictOf(ramp, play(ramp, down(30))).seen).toBe(
    'the count went from 1 to 5 within 15 s, where the limits allow 3',
  );
  expect(verdictOf(flapping, play(flapping, down(0))).seen).toMatch(/fell from 4 to 1 between waves, then rose to 4/);
});

test.each([flapping, burst, ramp])(
  'scaling by hand fails, and traffic that never shows is inconclusive (%#)',
  (check) => {
    const behavior = check === burst ? up(120) : policies('Min', ...both);
    expect(outcomeOf(check, play(check, behavior, { byHandAt: 2 }))).toBe('failed by-hand');
    expect(outcomeOf(check, play(check, behavior, { delivered: 0.01 }))).toBe('inconclusive load-undelivered');
  },
);

test.each([burst, ramp])('a count that was high already proves nothing (%#)', (check) => {
  expect(outcomeOf(check, play(check, policies('Min', ...both), { replicas: 4 }))).toBe('failed head-start');
});

test('policies within the limits are never too fast, and a shorter period is', () => {
  const within = fc.tuple(
    fc.integer({ min: 1, max: 3 }),
    fc.integer({ min: 1, max: 200 }),
    fc.integer({ min: 15, max: 60 }),
  );
  fc.assert(
    fc.property(within, fc.constantFrom(...timings), ([pods, percent, period], timing) => {
      const behavior = policies('Min', policy('Pods', pods, period), policy('Percent', percent, period));
      expect(outcomeOf(ramp, play(ramp, behavior, { timing }))).toMatch(/^passed|too-slow/);
    }),
    { seed: 10, numRuns: 40 },
  );
  const hasty = policies('Min', policy('Pods', 3, 10), policy('Percent', 200, 10));
  expect(outcomeOf(ramp, play(ramp, hasty))).toBe('failed too-fast');
});

// The first step is cut in two, so loose policies happen to stay within the limits.
test.each([
  ['only Percent', policies('Max', both[1]), 'failed too-fast'],
  ['the stricter of both policies', policies('Min', ...both), 'passed'],
  ['a smaller Pods policy alone', policies('Max', policy('Pods', 2)), 'passed'],
])('%s, under load that reaches the metric gradually', (_, behavior, outcome) => {
  const gradual = { rampLimited: { ...ramp.rampLimited, traffic: '1x0.2,3x0.12,24x5' } };
  expect(outcomeOf(gradual, play(gradual, behavior))).toBe(outcome);
});

// From two pods on, the Pods policy is the stricter, and the Percent policy's period never shows.
test.each([
  [5, 'failed too-fast'],
  [15, 'passed'],
])('a Percent policy with a period of %i s, under load that rests at two pods', (period, outcome) => {
  const resting = { rampLimited: { ...ramp.rampLimited, traffic: '1x0.2,3x2,24x5' } };
  const story = play(resting, policies('Min', both[0], policy('Percent', 200, period)));
  expect(outcomeOf(resting, story)).toBe(outcome);
});
