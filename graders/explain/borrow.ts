// Readings that the objects lack, borrowed from the HPA's status.
import { type Decision, decide, type MetricSpec, type Situation, uniformSituation } from '../model/index.ts';
import type { Hpa } from '../recording/objects.ts';
import { isResource, isWhole } from './figures.ts';
import type { Input } from './gaps.ts';
import { ownReading, stoppageOf } from './status.ts';

/** An estimate makes up one pod for each replica. */
const mostPods = 100_000;

function withReadings(situation: Situation, hpa: Hpa, metrics: MetricSpec[], indexes: Input[]): Situation {
  const pods = hpa.status?.currentReplicas || (situation.scale?.statusReplicas ?? 0);
  const readings = metrics.map((metric, index) => {
    const reading = ownReading(hpa, metric, index);
    return reading && isWhole(metric) && metric.target?.type === 'AverageValue' ? reading * pods : reading;
  });
  const merged = (values: Situation['values']): Situation['values'] =>
    readings.map((reading, index) => (indexes.includes(index) ? reading : values?.[index]));
  return {
    ...situation,
    values: merged(situation.values),
    pods: situation.pods.map((pod) => ({ ...pod, values: merged(pod.values) })),
  };
}

/** The situation made whole, if all that it lacks is custom or external values that the HPA has read or failed to. */
export function completed(situation: Situation, hpa: Hpa, gaps: Input[]): Situation | undefined {
  const { metrics } = situation.spec;
  const isKnown = (gap: Input): boolean => {
    const metric = typeof gap === 'number' && metrics[gap];
    if (!metric || isResource(metric)) return false;
    const hasFailed =
      hpa.status?.currentMetrics?.[gap]?.type === '' || stoppageOf(hpa)?.reason === `FailedGet${metric.type}Metric`;
    return hasFailed || ownReading(hpa, metric, gap) !== undefined;
  };
  return gaps.every(isKnown) ? withReadings(situation, hpa, metrics, gaps) : undefined;
}

/** The HPA's last pass as it would have gone if every pod was Ready and measured. */
export function estimate(situation: Situation, hpa: Hpa): Decision | undefined {
  const replicas = hpa.status?.currentReplicas ?? 0;
  if (replicas > mostPods) return undefined;
  const { metrics } = situation.spec;
  const ready = uniformSituation({ pods: replicas, requestMillicores: 0, usageMillicores: 0, target: 0 });
  // An average over the pods is all that the status gives, and a Pods metric needs no more.
  const asAverage = (metric: MetricSpec): MetricSpec =>
    isResource(metric)
      ? { ...metric, type: 'Pods', target: metric.target && { ...metric.target, type: 'AverageValue' } }
      : metric;
  const standIn = { ...ready, spec: { ...situation.spec, metrics: metrics.map(asAverage) } };
  const decision = decide(withReadings(standIn, hpa, metrics, [...metrics.keys()]));
  if (decision.outcome !== 'computed') return undefined;
  return {
    ...decision,
    metrics: decision.metrics.map((working, at) => ({ ...working, metric: metrics[at] ?? working.metric })),
  };
}
