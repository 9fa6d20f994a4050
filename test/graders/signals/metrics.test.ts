import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sources, Tape } from './tape.ts';

const of = 'deployment/hello';
const metrics = [
  { type: 'Pods', name: 'rate', labels: { app: 'hello' }, averageValue: 5 },
  { type: 'Resource', name: 'cpu', averageUtilization: 50 },
];
const both = { rate: 5, cpu: 50 };

describe('scalesOn', () => {
  const selecting = (app) => ({
    type: 'Pods',
    pods: { metric: { name: 'rate', selector: { matchLabels: { app } } }, target: { averageValue: '5' } },
  });
  const read = (tape) => tape.pass({ cpu: 1, rate: 0 });

  test.each([
    ['both are read', (tape) => read(tape.hpa(both)), 'passed'],
    ['one is absent', (tape) => read(tape.hpa({ cpu: 50 })), 'pending metric-missing'],
    ['one aims elsewhere', (tape) => read(tape.hpa({ rate: 6, cpu: 50 })), 'failed wrong-target'],
    ['one is unread', (tape) => tape.hpa(both).pass({ cpu: 1 }), 'pending no-reading-yet...'],
    ['it stays unread', (tape) => tape.hpa(both).pass({ cpu: 1 }).wait(60), 'inconclusive metrics-outage'],
    ['its selector matches', (tape) => read(tape.hpa({ cpu: 50 }, selecting('hello'))), 'passed'],
    ['its selector misses', (tape) => read(tape.hpa({ cpu: 50 }, selecting('other'))), 'failed wrong-series'],
  ])('when %s', (_, play, outcome) => {
    expect(play(new Tape({ scalesOn: { of, metrics } })).outcome).toBe(outcome);
  });

  test('a percentage of memory needs a request', () => {
    const tape = new Tape({ scalesOn: { of, metrics: [{ type: 'Resource', name: 'memory' }] } });
    expect(tape.hpa({}, sources.memory('target', { averageUtilization: 80 })).outcome).toBe('failed no-request');
  });

  test.each([
    [[]],
    [[{ type: 'ContainerResource', name: 'cpu' }]],
    [[{ type: 'Pods', name: 'rate', averageUtilization: 5 }]],
    [[{ type: 'Pods', name: 'rate', averageValue: 'many' }]],
  ])('a lab cannot ask for %j', (asked) => {
    expect(() => new Tape({ scalesOn: { of, metrics: asked } })).toThrow(/metrics/);
  });
});

describe('largestWins', () => {
  const loaded = () => new Tape({ largestWins: { of, metrics } }).hpa(both).pass({ rate: 0, cpu: 1 }).requests();

  test('it passes exactly when no other metric would have given the count', () => {
    const property = fc.property(fc.integer({ min: 6, max: 40 }), fc.integer({ min: 1, max: 300 }), (rate, cpu) => {
      const [byRate, byCpu] = [Math.ceil(rate / 5), Math.ceil(cpu / 50)].map((count) => Math.min(count, 4));
      expect(loaded().pass({ rate, cpu }, Math.max(byRate, byCpu)).outcome === 'passed').toBe(byRate > byCpu);
    });
    fc.assert(property, { seed: 12 });
  });

  test.each([
    ['it is the only one read', () => loaded().pass({ rate: 18 }, 4), 'pending reacting...'],
    ['the count is set by hand', () => loaded().scale(4), 'failed by-hand'],
    [
      'the load is too weak',
      () => Array.from({ length: 30 }).reduce((tape) => tape.wait(1).requests(), loaded()),
      'failed load-too-weak',
    ],
    ['the load ends first', () => loaded().wait(30), 'failed load-too-short'],
  ])('when %s', (_, play, outcome) => {
    expect(play().outcome).toBe(outcome);
  });
});

describe('unblocked', () => {
  const gaveUp = { status: 'False', reason: 'FailedGetPodsMetric' };
  const high = () => new Tape({ unblocked: { of, metrics } }).scale(4).hpa({ typo: 5, cpu: 50 });
  const stuck = (tape = high()) => tape.pass({ cpu: 1 }, undefined, gaveUp);
  const repair = (tape) => tape.hpa(both).pass({ rate: 0, cpu: 1 }, 1);
  const drop = () => stuck().hpa({ cpu: 50 }).pass({ cpu: 1 }, 2);

  test.each([
    ['it is repaired', () => repair(stuck()), 'passed'],
    ['nothing was blocked', () => repair(high()), 'pending not-blocked'],
    ['every metric was down', () => repair(high().pass({}, 4, gaveUp)), 'pending not-blocked'],
    ['the window holds', () => stuck().hpa(both).pass({ rate: 0, cpu: 1 }).wait(200), 'pending window...'],
    ['load still needs the pods', () => stuck().hpa(both).pass({ rate: 5, cpu: 1 }).wait(60), 'pending still-needed'],
    [
      'the broken one stays too',
      () =>
        stuck()
          .hpa({ ...both, typo: 5 })
          .pass({ rate: 0, cpu: 1 }, 4, gaveUp)
          .wait(60),
      'failed still-broken',
    ],
    ['the metric is dropped', drop, 'failed metric-dropped'],
    ['it is put back after the fall', () => repair(drop()), 'failed metric-dropped'],
    ['the fault is brought back first', () => repair(stuck(drop().hpa({ typo: 5, cpu: 50 }).scale(4))), 'passed'],
    ['the count is lowered by hand', () => repair(stuck().scale(2)), 'failed by-hand'],
    ['the maximum lowers it', () => stuck().pass({}, 2), 'failed by-bounds'],
  ])('when %s', (_, play, outcome) => {
    expect(play().outcome).toBe(outcome);
  });
});

describe('memoryStays', () => {
  const aimed = () => new Tape({ memoryStays: of }).hpa({ memory: '20Mi', cpu: 50 });
  const risen = () => aimed().pass({ memory: '100Mi', cpu: 1 }, 4);

  test("it gives the pods' memory before and after", () => {
    expect(risen().samples(4, 98).verdict.seen).toBe(
      'the HPA went from 1 pod of 100Mi to 4 pods of 98Mi each, and memory is at 500% of its target',
    );
  });

  test.each([
    ['the new pods have no sample', risen, 'pending reacting...'],
    ['memory does fall', () => risen().pass({ memory: '19Mi', cpu: 1 }).samples(4, 19), 'pending memory-under-target'],
    [
      'CPU raised the count',
      () => aimed().pass({ memory: '30Mi', cpu: 200 }, 4).samples(4, 30).wait(60),
      'pending no-room',
    ],
    ['the count is set by hand', () => aimed().scale(4).pass({ memory: '100Mi' }).samples(4, 100), 'failed by-hand'],
  ])('when %s', (_, play, outcome) => {
    expect(play().outcome).toBe(outcome);
  });
});
