import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hide, timings } from '../lab.ts';
import { outcomeOf, verdictOf } from './playing.ts';
import { check, given, sale } from './sale.ts';

test('a pass gives both figures beside their budgets', () => {
  // 2 pods for 9 s, billed 30 times, then 8 for 40.5 s.
  expect(verdictOf(check, sale()).seen).toBe(
    '0 of 585 requests dropped (budget 46), 864 pod-seconds billed (budget 1242)',
  );
});

test.each([
  ['a fixed fleet that is just large enough', { calm: 5, rush: 5 }, 'failed too-costly'],
  ['one giant pod', { calm: 1, rush: 1, limit: 800 }, 'failed too-costly'],
  ['spare pods outside the Service', { calm: 8, label: 'spare' }, 'failed too-costly'],
  ['many small pods', { calm: 4, rush: 16, limit: 40 }, 'passed'],
  ['too few pods', { rush: 3 }, 'failed too-many-drops'],
  ['a pod with no limit', { limit: 0 }, 'failed no-limit'],
  ['a cheaper request', { args: [...given, '--cost-ms=1'] }, 'failed app-changed'],
  ['a quicker start', { args: given.slice(0, 2) }, 'failed app-changed'],
  ['another image', { image: 'nginx' }, 'failed app-changed'],
  ['the same arguments spelt otherwise', { args: ['web', '--start-seconds', '5.0', '--cost-ms', '20'] }, 'passed'],
  ['a weaker profile', { order: { traffic: '2x1,2-4x3,4x1.5' } }, 'failed wrong-traffic'],
  ['a slower beat', { order: { beat: 20 } }, 'failed wrong-traffic'],
  ['a path that costs nothing', { order: { url: 'http://hello/healthz' } }, 'failed wrong-traffic'],
  ['traffic to a decoy', { order: { url: 'http://decoy' } }, 'pending no-load'],
  ['stopping before the peak', { seconds: 20 }, 'failed load-too-short'],
  ['answers from something other than the pods', { logs: false }, 'inconclusive load-unseen'],
  ['a starved machine', { speed: 0.3 }, 'inconclusive machine-starved'],
])('%s, at every pace', (_, options, outcome) => {
  for (const timing of timings) expect(outcomeOf(check, sale({ ...options, timing }))).toBe(outcome);
});

test('a sale that fails can be played again', () => {
  const [first, second] = [sale({ seconds: 5 }), sale()];
  const again = JSON.parse(JSON.stringify(second.entries).replaceAll('"pod":"load"', '"pod":"again"'));
  const entries = [...first.entries, ...again.map((entry) => ({ ...entry, t: entry.t + 20_000 }))];
  expect([outcomeOf(check, first), outcomeOf(check, { ...first, entries })]).toEqual([
    'failed load-too-short',
    'passed',
  ]);
});

test('a gap inside the sale is never a pass or a failure', () => {
  const whole = sale();
  const place = fc.integer({ min: 16, max: whole.entries.length - 5 });
  fc.assert(
    fc.property(place, place, (a, b) => {
      expect(outcomeOf(check, hide(whole, Math.min(a, b), Math.max(a, b)))).toBe('inconclusive gap');
    }),
    { seed: 6, numRuns: 40 },
  );
});

test('a fleet that would pass on a sound machine never fails on a slow one', () => {
  const options = fc.record({
    rush: fc.integer({ min: 7, max: 10 }),
    speed: fc.double({ min: 0, max: 1, noNaN: true }),
  });
  fc.assert(
    fc.property(options, (each) => void expect(outcomeOf(check, sale(each))).toMatch(/^passed|^inconclusive/)),
    { seed: 6, numRuns: 40 },
  );
});
