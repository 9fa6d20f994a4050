// What saved objects can hold and a running controller never sees. test/differential has the rest.
import { expect, test } from 'vitest';
import { decide, situationFrom } from '../../../graders/model/index.ts';

const meta = (name, namespace = 'shop') => ({ name, namespace, labels: { app: 'web' } });
const hpa = (...metrics) => ({
  kind: 'HorizontalPodAutoscaler',
  metadata: meta('web'),
  spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, maxReplicas: 9, metrics },
});
const deployment = { kind: 'Deployment', metadata: meta('web'), spec: { selector: { matchLabels: { app: 'web' } } } };
const pod = (name, namespace?) => ({ kind: 'Pod', metadata: meta(name, namespace), spec: { containers: [] } });
const target = { type: 'AverageValue', averageValue: '1' };

test('only the namespace of the HPA is read, and a pod that was saved twice counts once', () => {
  const { pods, scale, rivals } = situationFrom([hpa(), deployment, pod('a'), pod('a'), pod('b', 'bank')], hpa());
  expect([pods.map(({ name }) => name), scale, rivals]).toEqual([['a'], { replicas: 1, statusReplicas: 0 }, []]);
});

test('now is the newest sample unless it is given', () => {
  const sample = (name, timestamp) => ({ kind: 'PodMetrics', metadata: meta(name), timestamp, window: '1m2.5s' });
  const objects = [deployment, pod('a'), sample('b', '1970-01-01T00:02:00Z'), sample('a', '1970-01-01T00:01:00Z')];
  expect(situationFrom(objects, hpa())).toMatchObject({
    now: 120,
    pods: [{ sample: { time: 60, window: 62.5 } }],
    leftovers: [{ name: 'b' }],
  });
  expect(situationFrom(objects, hpa(), 7).now).toBe(7);
});

test.each([
  ['app in (api, web),!canary', 'FailedGetResourceMetric'],
  ['', 'InvalidSelector'],
  ['app!=api', 'FailedGetScale'],
  ['app in web', 'FailedGetScale'],
])('a Scale with the selector "%s" gives %s', (selector, reason) => {
  const scale = { kind: 'Scale', metadata: meta('web'), spec: { replicas: 2 }, status: { selector } };
  const { conditions, replicas } = decide(situationFrom([scale, pod('a')], hpa()));
  expect([Object.values(conditions).find(({ status }) => !status).reason, replicas]).toEqual([reason, 2]);
});

test('external series are matched by name and labels, whatever the adapter echoes', () => {
  const external = { metric: { name: 'Jobs', selector: { matchLabels: { queue: 'a' } } }, target };
  const list = (...labels) => ({
    kind: 'ExternalMetricValueList',
    items: labels.map((metricLabels) => ({ metricName: 'jobs', metricLabels, value: '2' })),
  });
  const sum = (...lists) => situationFrom(lists, hpa({ type: 'External', external })).values[0];
  expect(sum(list({ queue: 'a', shard: '1' }, { queue: 'a', shard: '2' }, { queue: 'b' }))).toBe(4000);
  expect(sum(list({ queue: 'a' }), list({ queue: 'a' }))).toBe(2000);
  expect(sum(list(null, null))).toBe(4000);
  expect(sum(list({ queue: 'b' }))).toBeUndefined();
});

test('custom values are read in both API versions, and told apart by their selectors', () => {
  const selector = (verb) => ({ matchLabels: { verb } });
  const metric = (verb) => ({ type: 'Pods', pods: { metric: { name: 'hits', selector: selector(verb) }, target } });
  const describedObject = { kind: 'Pod', name: 'a', namespace: 'shop' };
  const items = [
    { describedObject, metric: { name: 'hits', selector: selector('GET') }, value: '3' },
    { describedObject, metricName: 'hits', selector: selector('PUT'), value: '500m' },
  ];
  const objects = [deployment, pod('a'), { kind: 'MetricValueList', metadata: {}, items }];
  const { pods } = situationFrom(objects, hpa(metric('GET'), metric('PUT'), metric('POST')));
  expect(pods[0].values).toEqual([3000, 500, undefined]);
});
