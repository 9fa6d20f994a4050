import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, emptyHistory } from '../../../graders/model/index.ts';
import { behavior, follow, using } from './build.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 134, numRuns: 300 });
const between = (min, max) => fc.integer({ min, max });
const usage = fc.oneof({ arbitrary: between(0, 600), weight: 4 }, fc.constantFrom('pending', 'unsampled'));
const usages = fc.array(usage, { minLength: 1, maxLength: 12 });
const proposals = fc.array(between(1, 40), { minLength: 1, maxLength: 40 });
const policy = fc.record({
  type: fc.constantFrom('Pods', 'Percent'),
  value: between(1, 150),
  periodSeconds: between(1, 90),
});
const rules = fc.record({
  window: between(0, 120),
  select: fc.constantFrom('Max', 'Min', 'Disabled'),
  policies: fc.array(policy, { minLength: 1, maxLength: 3 }),
});

test('the count ends within the bounds', () => {
  holds(usages, between(1, 30), between(1, 8), between(0, 8), (all, replicas, min, room) => {
    const decided = decide(using(all, replicas, { min, max: min + room }), emptyHistory).replicas;
    expect(decided).toBeGreaterThanOrEqual(min);
    expect(decided).toBeLessThanOrEqual(min + room);
  });
});

test('neither the order of the pods nor a terminating one matters', () => {
  holds(usages, between(0, 9000), (all, burning) => {
    const other = using([burning, ...all.toReversed()], all.length);
    other.pods[0].terminating = true;
    expect(decide(other).replicas).toBe(decide(using(all)).replicas);
  });
});

test('with every pod sampled, more usage never gives fewer pods', () => {
  holds(fc.array(between(0, 400), { minLength: 1 }), between(1, 400), ([first, ...rest], more) => {
    expect(decide(using([first + more, ...rest])).replicas).toBeGreaterThanOrEqual(
      decide(using([first, ...rest])).replicas,
    );
  });
});

test('the working adds up to the proposal', () => {
  holds(usages, (all) => {
    const [{ failure, pods, reading, refill, rule, proposal }] = decide(using(all)).metrics;
    fc.pre(!failure);
    const sum = (amounts) => amounts.reduce((total, amount = 0) => total + amount, 0);
    expect(reading.total).toBe(sum(pods.filter((pod) => pod.class === 'ready').map((pod) => pod.usage)));
    const last = refill ?? reading;
    expect(last.total).toBe(reading.total + sum(pods.map((pod) => pod.filled)));
    expect(proposal).toBe(rule === 'scaled' ? Math.ceil(last.ratio * last.pods) : all.length);
  });
});

test('with a behavior, a pass moves only towards its proposal, and never past one within the window', () => {
  holds(proposals, between(1, 40), rules, rules, (wanted, start, up, down) => {
    for (const [index, { from, replicas }] of follow(wanted, start, behavior(up, down)).entries()) {
      const within = (seconds) => wanted.filter((_, n) => n === index || (n < index && (index - n) * 15 < seconds));
      expect(replicas).toBeGreaterThanOrEqual(Math.min(from, Math.max(...within(down.window))));
      expect(replicas).toBeLessThanOrEqual(Math.max(from, Math.min(...within(up.window))));
    }
  });
});

test('history does not grow past the longest window', () => {
  holds(proposals, rules, rules, (wanted, up, down) => {
    const { history } = follow(wanted, 1, behavior(up, down)).at(-1);
    expect(history.proposals.length).toBeLessThanOrEqual(Math.max(up.window, down.window) / 15 + 2);
  });
});

test('deciding changes neither the situation nor the history', () => {
  holds(usages, proposals, (all, wanted) => {
    const given = [using(all, all.length, behavior()), follow(wanted, 3, behavior()).at(-1).history];
    const before = structuredClone(given);
    decide(...given);
    expect(given).toEqual(before);
  });
});
