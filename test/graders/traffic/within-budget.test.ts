import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beatOf } from '../../../graders/checks/traffic/beat.ts';
import { fast, hide, kinds, timings } from '../lab.ts';
import * as objects from '../objects.ts';
import { outcomeOf, reports, verdictOf } from './playing.ts';

const traffic = '2x1,2-20x3,20x1.5';
const app = { costMs: 20, startSeconds: 5 };
const budget = { of: 'deployment/hello', traffic, drops: 8, pods: 4, podMillicores: 80, calmWeight: 30, ...app };
const check = { withinBudget: budget };
const given = ['web', '--cost-ms=20', '--start-seconds=5'];

/** A sale that `calm` pods meet, and `rush` pods after the first beat. A pod serves all that its limit allows. */
function sale({ timing = fast, calm = 2, rush = 8, limit = 80, speed = 1, seconds = 1000, ...rest } = {}) {
  const { args = given, image, order = {}, logs = true, label = 'hello' } = rest;
  const entries = kinds.map((kind) => ({ t: 0, type: 'list', kind, objects: [] }));
  let [t, pods] = [0, 0];
  const put = (object) => entries.push({ t, type: 'put', object });
  const containers = [{ name: 'web', image, args, resources: { limits: limit ? { cpu: `${limit}m` } : {} } }];
  const grow = (count, app) => {
    for (; pods < count; pods += 1) put({ ...objects.pod(`pod-${pods}`, app), spec: { containers } });
  };
  put(objects.deployment({ uid: 'app', replicas: calm, ready: calm, request: 80, manager: 'kubectl' }));
  put(objects.service());
  grow(1, 'hello');
  grow(calm, label);
  put(objects.generatorPod('load', 'Running'));
  const serve = (count) => {
    const rate = Math.min(count, Math.floor((speed * pods * (limit || 1000)) / app.costMs));
    const report = { role: 'web', served: t, shed: 0, rate, costMs: app.costMs };
    if (logs) entries.push({ t, type: 'report', pod: 'pod-0', report });
    return rate;
  };
  for (const report of reports(timing, { traffic, ...order }, serve)) {
    if (report.order.elapsed > seconds) break;
    t += 1000;
    entries.push({ t, type: 'report', pod: 'load', report });
    if (report.order.elapsed >= beatOf(timing)) grow(rush, 'hello');
  }
  entries.push({ t, type: 'delete', object: objects.generatorPod('load', 'Running') }, { t: t + 6000, type: 'tick' });
  return { timing, entries };
}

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
