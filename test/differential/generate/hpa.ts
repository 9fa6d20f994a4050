import type { Dice } from './dice.ts';

/** Odd, so that passes two thirds of a second apart stay a third of a second from every edge. */
const shortSeconds = [1, 3, 5];

export function generateMetric(d: Dice, index: number) {
  const type = d.pick('Resource', 'Resource', 'ContainerResource', 'Pods', 'Object', 'External');
  const amount = d.pick('1', '10', '100', '1500m', '2k');
  const metric = { name: `metric-${index}`, selector: d.maybe(0.4, { matchLabels: { queue: 'jobs' } }) };
  const average = { type: 'AverageValue', averageValue: amount };
  const total = { type: 'Value', value: amount };
  // The API accepts a target whose type contradicts its field.
  const target = d.chance(0.08)
    ? d.pick({ ...average, type: 'Value' }, { ...total, type: 'AverageValue' })
    : d.pick(average, total);
  if (type === 'Pods') return { type, pods: { metric, target: average } };
  if (type === 'External') return { type, external: { metric, target } };
  if (type === 'Object') {
    const describedObject = { apiVersion: 'v1', kind: d.pick('Service', 'Service', 'Namespace'), name: 'front' };
    return { type, object: { metric, target, describedObject } };
  }
  const name = d.pick('cpu', 'cpu', 'memory');
  const source = {
    name,
    target: d.chance(0.7)
      ? { type: 'Utilization', averageUtilization: d.pick(50, 50, 70, 80, 100, 150, d.int(1, 200)) }
      : { type: 'AverageValue', averageValue: name === 'cpu' ? d.pick('100m', '30m') : d.pick('100Mi', '64Gi') },
  };
  if (type === 'Resource') return { type, resource: source };
  return { type, containerResource: { ...source, container: d.pick('app', 'app', 'app', 'side') } };
}

/** A timed behavior's windows and periods run out during a scenario. The others' never do. */
export function generateBehavior(d: Dice, isTimed: boolean) {
  const policy = () => ({
    ...d.pick({ type: 'Pods', value: d.int(1, 4) }, { type: 'Percent', value: d.pick(10, 25, 50, 80, 100, 300) }),
    periodSeconds: isTimed ? d.pick(...shortSeconds) : 1800,
  });
  const rules = () => ({
    stabilizationWindowSeconds: isTimed ? d.pick(undefined, 0, 0, ...shortSeconds) : d.pick(0, 0, 0, 0, 3600),
    selectPolicy: d.pick(undefined, undefined, undefined, 'Max', 'Max', 'Min', 'Min', 'Min', 'Disabled'),
    policies: d.maybe(isTimed ? 0.8 : 1, d.list(1, 3, policy)),
    tolerance: d.maybe(0.2, d.pick('0', '0.05', '300m')),
  });
  return { scaleUp: d.maybe(isTimed ? 0.85 : 1, rules()), scaleDown: d.maybe(isTimed ? 0.85 : 1, rules()) };
}
