import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainSituation } from '../../../graders/explain/index.ts';
import { decide, situationFrom, uniformSituation } from '../../../graders/model/index.ts';
import { cpu, deployment, hpa, pod, queue, sample, textOf, workload } from './snapshots.ts';

const explain = (objects, spec = {}) => explainSituation(situationFrom(objects, hpa(spec)));
const down = (rules) => ({ behavior: { scaleDown: rules } });
const onePod = [{ type: 'Pods', value: 1, periodSeconds: 60 }];

test.each([
  [workload(111, 112, 112), {}, 'Holding 3: cpu at 55% (target 50%) is within the tolerance', '(0.9 to 1.1)'],
  [
    workload(112, 112, 112),
    {},
    'Up from 3 to 4: cpu at 56% (target 50%) asks for 4',
    '1.12 × 3 ready pods = 3.36, rounded up to 4',
  ],
  [workload(60, 60), {}, 'Holding 2: cpu at 30% (target 50%) needs 1.2, rounded up', 'falling to 25% would make it 1'],
  [
    workload(180, 180, 'pending', 'pending', 'pending'),
    {},
    'is offset by unready or missing pods',
    'Filled in at 0 (Pending, so unready): web-2, web-3, web-4.',
  ],
  [
    workload(20, 20, 20, 20, 'unmeasured', 'unmeasured'),
    {},
    'Down from 6 to 5',
    'Filled in at 100% of the request (missing a sample): web-4, web-5.',
  ],
  [workload(60, 60, 60, 'pending'), {}, 'Down from 4 to 2', 'Left out (Pending, so unready): web-3.'],
  [workload(470), {}, 'asks for 5, but the rate limit applies', 'twice the count, or 4'],
  [workload(400, 400), { maxReplicas: 2 }, 'asks for 8, but maxReplicas is 2', 'Raising maxReplicas to 8'],
  [workload(2, 2), { minReplicas: 2 }, 'asks for 1, but minReplicas is 2', 'lower minReplicas'],
  [workload(2, 2, 2), down({ policies: onePod }), 'Down from 3 to 2', '1 pod per 60 s allows 2'],
  [
    workload(2, 2, 2),
    down({ selectPolicy: 'Disabled' }),
    'but that is disabled',
    'Removing behavior.scaleDown.selectPolicy',
  ],
  [workload(2, 2, 2), { maxReplicas: 2 }, 'the count was above maxReplicas', 'at once'],
  [
    workload(2, 2),
    { metrics: [cpu(), queue] },
    'Stuck at 2: queue has no value',
    'never scales down while a metric is broken',
  ],
  [[...workload(300), pod('stray', 'Failed', {})], {}, 'container app has no cpu request', 'In stray, container app'],
  [[...workload(300), hpa({}, undefined, 'old')], {}, 'the HPA old selects the same pods', 'Delete this HPA or old'],
  [workload(400, 2, 2), {}, 'Up from 3 to 5', 'uneven: web-0 is at 400m'],
  [[deployment(0)], {}, 'Staying at 0', 'Scale the target to 1'],
  [[], {}, 'its target does not exist', 'scaleTargetRef'],
])('case %# has its headline and working, and ends with what would change it', (objects, spec, headline, detail) => {
  const explanation = explain(objects, spec);
  expect(explanation.headline).toContain(headline);
  expect(textOf(explanation)).toContain(detail);
  expect(explanation.sections.at(-1)?.title).toBe('What would change it');
});

test('a product that only float64 lifts over a whole number says so', () => {
  const situation = uniformSituation({ pods: 21, requestMillicores: 200, usageMillicores: 180, target: 70 });
  expect(textOf(explainSituation(situation))).toContain('just over 27, rounded up to 28');
});

test('a threshold is the first reading at which the model changes the count', () => {
  const others = fc.array(fc.constantFrom('pending', 'unmeasured'), { maxLength: 3 });
  const percent = (most) => fc.integer({ min: 1, max: most });
  let checked = 0;
  fc.assert(
    fc.property(percent(6), others, percent(200), percent(120), (ready, rest, now, target) => {
      const spec = { metrics: [cpu(target)] };
      const at = (level) => workload(...Array(ready).fill(2 * level), ...rest);
      const countAt = (level) => decide(situationFrom(at(level), hpa(spec))).replicas;
      const explanation = explain(at(now), spec);
      expect(explanation.headline.length).toBeLessThanOrEqual(76);
      expect(textOf(explanation)).not.toMatch(/NaN|undefined|Infinity/);
      for (const [, way, level, count] of textOf(explanation).matchAll(
        /(rising|falling) to (\d+)% would make it (\d+)/g,
      )) {
        const sign = way === 'rising' ? 1 : -1;
        expect(countAt(Number(level))).toBe(Number(count));
        expect(sign * (Number(count) - countAt(now))).toBeGreaterThan(0);
        expect(sign * (countAt(Number(level) - sign) - countAt(now))).toBeLessThanOrEqual(0);
        checked++;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(checked).toBeGreaterThan(300);
});

test('a sample of a pod that is gone is named', () => {
  expect(textOf(explain([...workload(100), sample('web-9', 900)]))).toMatch(/Left out \(gone.*web-9/);
});
