import { describe, expect, test } from 'vitest';
import { decide, emptyHistory, uniformSituation } from '../../../graders/model/index.ts';
import { behavior, follow, times, using, wanting } from './build.ts';

const count = (situation, history?) => decide(situation, history).replicas;
const cpu = (target, more = {}) => ({ metrics: [{ type: 'Resource', name: 'cpu', target, ...more }] });
const counts = (decisions) => decisions.map(({ replicas }) => replicas);

describe('arithmetic', () => {
  test('utilization is cut to a whole percent, and both ends of the tolerance hold', () => {
    expect(decide(using([111, 112, 112])).metrics[0]).toMatchObject({ reading: { current: 55 }, rule: 'tolerance' });
    expect([using(times(3, 112)), using(times(12, 90)), using(times(12, 89))].map((s) => count(s))).toEqual([
      4, 12, 11,
    ]);
  });

  test('usage is rounded up to a millicore first', () => {
    expect(count(uniformSituation({ pods: 2, requestMillicores: 10, usageMillicores: 5.1, target: 50 }))).toBe(3);
  });

  test('sums are divided, so a large pod weighs more', () => {
    const situation = using([150, 70]);
    situation.pods[0].containers = [{ name: 'app', requests: { cpu: 100 } }];
    situation.pods[1].containers = [{ name: 'app', requests: { cpu: 700 } }];
    expect(decide(situation).metrics[0]).toMatchObject({
      reading: { total: 220, requests: 800, current: 27 },
      proposal: 2,
    });
  });

  test('a float64 product just above a whole number costs a pod', () => {
    expect(count(using(times(21, 180), 21, cpu({ type: 'Utilization', value: 70 })))).toBe(28);
  });

  test('the quotient stays exact where a hundred times the sum is past float64', () => {
    const request = 2 ** 52 + 3;
    const usage = Number((BigInt(request) * 56n) / 100n);
    const huge = uniformSituation({ pods: 1, requestMillicores: request, usageMillicores: usage, target: 50 });
    expect(decide(huge).metrics[0].reading.current).toBe(55);
  });

  test('the ratio multiplies the pods that were counted, even against the direction of the load', () => {
    expect(count(using([...times(3, 60), ...times(3, 'pending')]))).toBe(2);
    expect(count(using([150, 150], 8))).toBe(3);
    const rollout = using(times(5, 130), 4);
    expect(count(rollout)).toBe(7);
    rollout.pods[0].terminating = true;
    expect(count(rollout)).toBe(6);
  });
});

describe('pods that are filled in', () => {
  test('pending ones count as idle, which can call off a rise', () => {
    const { metrics, replicas } = decide(using([180, 180, ...times(3, 'pending')]));
    expect(replicas).toBe(5);
    expect(metrics[0]).toMatchObject({ reading: { current: 90 }, refill: { current: 36, pods: 5 }, rule: 'flipped' });
    expect(metrics[0].pods[2]).toMatchObject({ name: 'web-2', class: 'unready', reason: 'pending', filled: 0 });
  });

  test('unsampled ones damp a rise', () => {
    expect(count(using([490, ...times(3, 'unsampled')]))).toBe(5);
  });

  test('on the way down they use their request, or else the target', () => {
    const usages = [...times(4, 20), ...times(2, 'unsampled')];
    const outcome = (spec) => decide(using(usages, 6, spec)).metrics[0];
    expect([outcome({}).proposal, outcome({}).pods[5].filled]).toEqual([5, 200]);
    const byValue = outcome(cpu({ type: 'AverageValue', value: 100 }));
    expect([byValue.proposal, byValue.pods[5].filled]).toEqual([3, 100]);
  });

  test('a young pod counts once a whole window lies after it became Ready', () => {
    const sampledAt = (time) => {
      const situation = { ...using([160, 300]), now: 400 };
      const young = situation.pods[1];
      Object.assign(young, {
        startTime: 190,
        ready: { status: 'True', since: 200 },
        sample: { ...young.sample, time },
      });
      const { replicas, metrics } = decide(situation);
      return [replicas, metrics[0].pods[1].reason];
    };
    expect([sampledAt(214), sampledAt(215)]).toEqual([
      [2, 'early-sample'],
      [4, 'counted'],
    ]);
  });
});

describe('metrics', () => {
  test('a broken one blocks a descent and lets a rise through', () => {
    const metrics = [...using([]).spec.metrics, ...wanting(0, 0).spec.metrics];
    expect(decide(using(times(5, 40), 5, { metrics }))).toMatchObject({
      outcome: 'metrics-failed',
      replicas: 5,
      proposal: { replicas: 2, metric: 0 },
      conditions: { ScalingActive: { status: false, reason: 'FailedGetExternalMetric' } },
    });
    expect(count(using(times(5, 130), 5, { metrics }))).toBe(7);
  });

  test.each([
    ['Value', 400, 950, 8],
    ['AverageValue', 200, 950, 5],
    ['AverageValue', 200, 870, 4],
  ])('an External %s of %d at %d, with 3 of 4 pods Ready, gives %d', (type, value, total, replicas) => {
    const metrics = [{ type: 'External', name: 'jobs', target: { type, value } }];
    expect(count({ ...using([1, 1, 1, 'pending'], 4, { metrics }), values: [total] })).toBe(replicas);
  });

  test('a sidecar without a request breaks utilization, unless the metric or the pod gets round it', () => {
    const withSidecar = (spec, podRequests?) => {
      const situation = using([150, 150], 2, spec);
      for (const pod of situation.pods) {
        pod.containers.push({ name: 'proxy', requests: {} });
        pod.sample.containers.push({ name: 'proxy', usage: { cpu: 90 } });
        pod.podRequests = podRequests;
      }
      return decide(situation);
    };
    expect(withSidecar({}).metrics[0].failure).toEqual({ cause: 'missing-request', pod: 'web-0', container: 'proxy' });
    const appOnly = cpu({ type: 'Utilization', value: 50 }, { type: 'ContainerResource', container: 'app' });
    expect(counts([withSidecar({}), withSidecar(appOnly), withSidecar({}, { cpu: 400 })])).toEqual([2, 3, 3]);
  });

  test('none is needed to stand down at 0 or to return within the bounds', () => {
    const decisions = [0, 1, 13].map((replicas) => decide(using([], replicas, { min: 3, max: 10 })));
    expect(counts(decisions)).toEqual([0, 3, 10]);
    expect(decisions.map(({ outcome }) => outcome)).toEqual(['disabled', 'below-min', 'above-max']);
  });
});

describe('windows', () => {
  const spike = [14, ...times(21, 1)];

  test('without a behavior, one spike goes on scaling up after the load has gone', () => {
    expect(counts(follow(spike, 1, { max: 10 }))).toEqual([4, 8, ...times(19, 10), 1]);
  });

  test('with one, it only holds, and lets go a pass sooner', () => {
    const decisions = follow(spike, 1, { max: 10, ...behavior() });
    expect(counts(decisions)).toEqual([...times(20, 5), 1, 1]);
    expect(decisions[5].stabilization.heldBy).toEqual({ time: 0, replicas: 14, until: 300 });
  });

  test('a proposal exactly one window old counts only without a behavior', () => {
    const history = { ...emptyHistory, proposals: [6, 4, 2, 2].map((replicas, n) => ({ time: n * 15, replicas })) };
    const plain = wanting(2, 6, {}, 60);
    expect(count({ ...plain, flags: { ...plain.flags, downscaleStabilization: 60 } }, history)).toBe(6);
    expect(count(wanting(2, 6, behavior({}, { window: 60 }), 60), history)).toBe(4);
  });

  test('a new HPA keeps the count that it found for one window', () => {
    const decisions = follow(times(22, 0), 7);
    expect(counts(decisions)).toEqual([...times(21, 7), 1]);
    expect(decisions[0].conditions.AbleToScale.reason).toBe('ScaleDownStabilized');
    expect(decisions[21].limits.reason).toBe('TooFewReplicas');
  });

  test('a window that is added later does not find the starting count', () => {
    const [first] = follow([2], 5, behavior({}, { window: 0 }));
    expect(count(wanting(1, 5, behavior(), 15), first.history)).toBe(2);
  });

  test('of equal proposals the newest says when the hold ends', () => {
    expect(follow([5, 5, 5, 1], 5, behavior())[3].stabilization.heldBy.until).toBe(330);
  });
});

describe('rate limits', () => {
  test('an empty behavior climbs faster than none', () => {
    const situations = (spec) => [using([470], 1, spec), using(times(3, 400), 3, spec)];
    expect([...situations({}), ...situations(behavior())].map((s) => count(s))).toEqual([4, 6, 5, 7]);
  });

  test('a policy counts from the start of its period', () => {
    const decisions = follow(times(5, 12), 3, behavior({ policies: [{ type: 'Pods', value: 2, periodSeconds: 60 }] }));
    expect(counts(decisions)).toEqual([5, 5, 5, 5, 7]);
    expect(decisions[1].limits).toMatchObject({
      reason: 'ScaleUpLimit',
      rate: { policies: [{ start: 3, allows: 5 }] },
    });
  });

  test('selectPolicy chooses, and a percentage is cut in float64', () => {
    const percent = (value) => ({ type: 'Percent', value, periodSeconds: 60 });
    const policies = [percent(25), { type: 'Pods', value: 1, periodSeconds: 60 }];
    const down = (from, rules) => count(wanting(1, from, behavior({}, rules)));
    expect(['Max', 'Min', 'Disabled'].map((select) => down(7, { select, policies }))).toEqual([5, 6, 7]);
    expect(down(10, { policies: [percent(80)] })).toBe(1);
  });
});
