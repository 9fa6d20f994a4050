import { expect, test } from 'vitest';
import { explainObjects } from '../../../graders/explain/index.ts';
import { cpu, hpa, queue, rate, steady, textOf, workload } from './snapshots.ts';

const failing = (reason, message) => ({
  currentReplicas: 2,
  conditions: [{ type: 'ScalingActive', status: 'False', reason, message }],
});

test('the window that the conditions report holds the headline, and the count stays that of one pass', () => {
  const autoscaler = hpa(
    { behavior: { scaleDown: { stabilizationWindowSeconds: 30 } } },
    steady(3, 1, 'ScaleDownStabilized'),
  );
  const explanation = explainObjects(workload(2, 2, 2), autoscaler);
  expect(explanation).toMatchObject({ desiredReplicas: 1, basis: 'objects' });
  expect(explanation.headline).toMatch(/^Holding 3: .*30 s window is not over/);
  expect(textOf(explanation)).toContain('The model gives 1 and the HPA 3');
  expect(textOf(explanation)).toContain('rising to 56% would make it 4');
});

test('a policy whose period is not over is taken from the conditions', () => {
  const behavior = { scaleUp: { policies: [{ type: 'Pods', value: 1, periodSeconds: 60 }] } };
  const explanation = explainObjects(
    workload(400, 400),
    hpa({ behavior }, steady(2, 200, 'ReadyForNewScale', 'ScaleUpLimit')),
  );
  expect(explanation.headline).toMatch(/^Holding 2: .*a policy paces it/);
  expect(textOf(explanation)).toContain('next step comes within 60 s');
});

test('a climb after the load has gone is explained', () => {
  const explanation = explainObjects(workload(2, 2, 2, 2), hpa({}, { ...steady(4, 1), desiredReplicas: 8 }));
  expect(textOf(explanation)).toContain('keeps climbing to the highest proposal of the last 300 s');
});

test('custom and external values are borrowed from the status, in whatever order it has them', () => {
  const currentMetrics = [
    { type: 'Pods', pods: { metric: { name: 'rate' }, current: { averageValue: '15' } } },
    { type: 'External', external: { metric: { name: 'queue' }, current: { averageValue: '60' } } },
  ];
  const explanation = explainObjects(
    workload(0, 0),
    hpa({ metrics: [queue, rate] }, { ...steady(2, 0), currentMetrics }),
  );
  expect(explanation).toMatchObject({ desiredReplicas: 4, basis: 'borrowed' });
  expect(explanation.decision?.metrics.map((metric) => metric.proposal)).toEqual([4, 3]);
  expect(textOf(explanation)).toContain('status.currentMetrics');
  expect(textOf(explanation)).toContain("--raw '/apis/external.metrics.k8s.io/v1beta1/namespaces/shop/queue'");
});

test('a value that was not saved is a broken metric only if the HPA says so', () => {
  const withEntries = (...more) =>
    hpa({ metrics: [cpu(), queue] }, { ...steady(2, 1), currentMetrics: [...steady(2, 1).currentMetrics, ...more] });
  expect(explainObjects(workload(2, 2), withEntries({ type: '' })).headline).toBe('Stuck at 2: queue has no value');
  expect(explainObjects(workload(2, 2), withEntries()).basis).toBe('status');
});

test('an HPA alone gets its own count, an estimate called one, and the command that saves the rest', () => {
  const explanation = explainObjects(
    [],
    hpa({ maxReplicas: 4 }, steady(4, 120, 'ReadyForNewScale', 'TooManyReplicas')),
  );
  expect(explanation).toMatchObject({ desiredReplicas: 4, basis: 'status' });
  expect(explanation.headline).toBe('Holding 4: cpu at 120% (target 50%) asks for 10, but maxReplicas is 4');
  expect(textOf(explanation)).toContain('An estimate');
  expect(explanation.missing).toContain('$ kubectl get -n shop hpa,deployment,pods,podmetrics -o yaml >snapshot.yaml');
});

test('an estimate that the HPA contradicts is not the headline', () => {
  const { headline, desiredReplicas } = explainObjects([], hpa({}, steady(5, 90)));
  expect([desiredReplicas, headline]).toEqual([5, 'The HPA chose 5, and its status alone does not show why']);
});

test('an outage of the metrics API is not blamed on the pods', () => {
  const autoscaler = hpa(
    {},
    failing('FailedGetResourceMetric', 'the server is currently unable to handle the request'),
  );
  for (const asked of [undefined, { answered: [0], faults: [] }]) {
    const { headline } = explainObjects(workload('unmeasured', 'unmeasured'), autoscaler, asked);
    expect(headline).toBe('Stuck at 2: the HPA says that metrics-server does not answer');
  }
});

test('a name cannot add to the command that is printed', () => {
  const autoscaler = hpa({ scaleTargetRef: { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout', name: "a'; b" } });
  expect(explainObjects([], autoscaler).missing.at(-1)).toContain(
    "'rollouts.argoproj.io/a'\\''; b' --subresource=scale",
  );
});
