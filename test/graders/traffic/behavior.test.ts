import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, emptyHistory, specFrom, uniformSituation } from '../../../graders/model/index.ts';
import { fast, kinds, timings } from '../lab.ts';
import * as objects from '../objects.ts';
import { outcomeOf, reports, verdictOf } from './playing.ts';

const stage = { of: 'deployment/hello', min: 1, max: 4, cpu: 50 };
const flapping = { noFlapping: { ...stage, traffic: '12x0.8,1x1.2', waves: 2, shrinkWithin: 600 } };
const burst = { ignoresBurst: { ...stage, traffic: '1x0.3,12x0.8,1x1', growWithin: 180 } };
const limits = { pods: 3, percent: 200, period: 15, reach: 6 };
const ramp = { rampLimited: { ...stage, max: 8, traffic: '1x0.2,24x4', ...limits } };

/** Plays a check's traffic to the model of the controller. Metrics trail the traffic by a third of their longest lag. */
function play(check, behavior, { timing = fast, replicas = 1, delivered = 1, byHandAt = -1 } = {}) {
  const [goal] = Object.values(check);
  const entries = kinds.map((kind) => ({ t: 0, type: 'list', kind, objects: [] }));
  let [t, history] = [0, emptyHistory];
  const put = (object) => entries.push({ t, type: 'put', object });
  const scale = (count, manager) => {
    replicas = count;
    put(objects.deployment({ uid: 'app', replicas, ready: replicas, request: 100, manager }));
  };
  const { spec, ...rest } = objects.hpa({ max: goal.max });
  let hpa = { ...rest, spec: { ...spec, behavior } };
  const pass = (rate) => {
    const usageMillicores = (rate * 25 * delivered) / replicas + 1;
    const base = uniformSituation({ pods: replicas, requestMillicores: 100, usageMillicores, target: 50 });
    const decision = decide({ ...base, now: base.now + t / 1000, spec: specFrom(hpa.spec) }, history);
    const current = { averageUtilization: Math.ceil(usageMillicores), averageValue: `${t}n` };
    const status = {
      currentReplicas: replicas,
      desiredReplicas: decision.replicas,
      lastScaleTime: decision.replicas === replicas ? hpa.status?.lastScaleTime : new Date(t).toISOString(),
      currentMetrics: [{ type: 'Resource', resource: { name: 'cpu', current } }],
      conditions: Object.entries(decision.conditions).map(([type, { status, reason }]) => {
        return { type, status: status ? 'True' : 'False', reason };
      }),
    };
    [hpa, history] = [{ ...hpa, status }, decision.history];
    if (decision.replicas !== replicas) scale(decision.replicas, 'kube-controller-manager');
    put(hpa);
  };
  scale(replicas, 'kubectl');
  for (const object of [objects.service(), objects.pod('pod'), hpa, objects.generatorPod('load', 'Running')])
    put(object);
  pass(0);
  const played = [...reports(timing, goal)];
  for (let second = 1; second < played.length + 100; second += 1) {
    t += 1000;
    const report = played[second - 1];
    entries.push(report ? { t, type: 'report', pod: 'load', report } : { t, type: 'tick' });
    const arrivals = { role: 'web', served: second, shed: 0, rate: report?.rate, costMs: 25 };
    if (report) entries.push({ t, type: 'report', pod: 'pod', report: arrivals });
    if (second === byHandAt) scale(6, 'kubectl');
    if (second % timing.sync === 0) pass(played[second - Math.ceil(timing.metricLag / 3)]?.rate ?? 0);
  }
  return { timing, entries };
}

const down = (seconds) => ({ scaleDown: { stabilizationWindowSeconds: seconds } });
const up = (seconds) => ({ scaleUp: { stabilizationWindowSeconds: seconds } });
const policy = (type, value, periodSeconds = 15) => ({ type, value, periodSeconds });
const policies = (selectPolicy, ...list) => ({ scaleUp: { selectPolicy, policies: list } });
const both = [policy('Pods', 3), policy('Percent', 200)];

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
