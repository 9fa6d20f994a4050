import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultSettings, type SimSettings } from '../../../graders/sim/settings.ts';
import { type Moment, simulate } from '../../../graders/sim/simulate.ts';
import { anySettings, seeded } from './any-settings.ts';

const run = (changes: Partial<SimSettings> = {}) => simulate({ ...defaultSettings, ...changes });
const pods = (moment: Moment) => moment.ready + moment.starting;
const sum = (series: Moment[], field: keyof Moment) => series.reduce((total, moment) => total + moment[field], 0);
const rescales = (series: Moment[]) =>
  series.filter((moment, t) => t > 0 && pods(moment) !== pods(series[t - 1])).map((moment) => [moment.t, pods(moment)]);

test('traffic quadruples from minute 10 to 12, and is back at minute 18', () => {
  const { series } = run();
  expect(series).toHaveLength(2400);
  expect([10, 11, 12, 16, 17, 18].map((minute) => series[minute * 60].traffic)).toEqual([100, 250, 400, 400, 250, 100]);
});

test('a rescale follows an old sample, and then waits for starting pods to be Ready and measured', () => {
  const { series } = run();
  // The scrape at 615 s averages 93%: ceil(5 × 93 / 80). That pod is Ready at 720 s, and sampled whole at 735 s.
  expect(rescales(series).slice(0, 2)).toEqual([
    [630, 6],
    [750, 8],
  ]);
  expect([series[719].ready, series[720].ready]).toEqual([5, 6]);
});

test('the window delays the first step down by its own length', () => {
  const firstDrop = (window: number) =>
    run({ window, target: 50, startup: 30 }).series.find((at, t, all) => t > 0 && pods(at) < pods(all[t - 1]))?.t;
  expect(firstDrop(600) - firstDrop(300)).toBe(300);
});

test('a higher CPU limit lets CPU-bound pods serve more', () => {
  expect(run({ cpuLimit: 400 }).results.dropped).toBe(0);
});

describe('the spike, with a budget of 500 drops and 16 pods', () => {
  test.each([
    [{}, false, true],
    [{ minReplicas: 20 }, true, false],
    [{ target: 20 }, true, false],
    [{ startup: 0 }, false, true],
    [{ target: 50, startup: 30 }, true, true],
    [{ target: 60, minReplicas: 10, startup: 30 }, true, true],
    [{ minReplicas: 14, startup: 30 }, true, true],
  ])('%j: drops met %s, pods met %s', (changes, ...met) => {
    const { dropped, meanPods } = run(changes).results;
    expect([dropped <= 500, meanPods <= 16]).toEqual(met);
  });
});

describe('a worker that mostly waits', () => {
  const worker = { work: 'queue', target: 50, minReplicas: 4, startup: 30, backlogLimit: 200_000 } as const;

  test('sits at 15% CPU and is never scaled, whatever its limit', () => {
    const { series, results } = run(worker);
    expect(new Set(series.map(({ cpu }) => cpu))).toEqual(new Set([15]));
    expect(rescales(series)).toEqual([]);
    expect(results.finalBacklog).toBeGreaterThan(100_000);
    expect(run({ ...worker, cpuLimit: 400 }).results).toEqual(results);
  });

  test('drains its queue when scaled on it', () => {
    const { results } = run({ ...worker, signal: 'queue' });
    expect(results).toMatchObject({ dropped: 0, finalBacklog: 0 });
    expect(results.peakBacklog).toBeLessThanOrEqual(12_000);
    expect(results.meanPods).toBeLessThanOrEqual(12);
  });
});

describe('with any settings', () => {
  const always = (check: (settings: SimSettings) => void) => () => fc.assert(fc.property(anySettings, check), seeded);

  test(
    'every request is served, dropped or still waiting',
    always((settings) => {
      const { series, results } = simulate(settings);
      expect(sum(series, 'served') + results.dropped + results.finalBacklog).toBe(sum(series, 'traffic'));
    }),
  );

  test(
    'every second keeps to the bounds',
    always((settings) => {
      const isSound = (at: Moment) =>
        Object.values(at).every((value) => value >= 0) &&
        at.ready >= settings.minReplicas &&
        pods(at) <= settings.maxReplicas &&
        at.served <= at.capacity &&
        at.cpu <= settings.cpuLimit &&
        (at.dropped > 0 ? at.backlog === settings.backlogLimit : at.backlog <= settings.backlogLimit);
      expect(simulate(settings).series.find((at) => !isSound(at))).toBeUndefined();
    }),
  );

  test(
    'the count changes only at a sync, and a second run is the same',
    always((settings) => {
      const { series, results } = simulate(Object.freeze(settings));
      expect(rescales(series).filter(([t]) => t % 15 !== 0)).toEqual([]);
      const again = simulate(settings);
      expect([again.results, rescales(again.series)]).toEqual([results, rescales(series)]);
    }),
  );
});
