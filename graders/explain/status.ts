// What the HPA says of itself.
import { type MetricSpec, specFrom } from '../model/index.ts';
import { milli } from '../quantity.ts';
import { type Condition, conditionOf, type Hpa, type Metric, type MetricSource } from '../recording/objects.ts';
import { said } from './explanation.ts';
import { level } from './figures.ts';

const sourceOf = (metric: Metric): MetricSource | undefined =>
  metric.resource ?? metric.containerResource ?? metric.pods ?? metric.object ?? metric.external;

/** The HPA's last reading of a metric, in its target's unit. The spec may have been edited since. */
export function ownReading({ status }: Hpa, metric: MetricSpec, index: number): number | undefined {
  const entries = status?.currentMetrics ?? [];
  const entry = [...entries.slice(index, index + 1), ...entries].find((each) => {
    const { name, metric: id, container, describedObject } = sourceOf(each) ?? {};
    const isSameSource = container === metric.container && describedObject?.name === metric.object?.name;
    return each.type === metric.type && (id?.name ?? name) === metric.name && isSameSource;
  });
  const { averageUtilization, averageValue, value } = (entry && sourceOf(entry)?.current) ?? {};
  if (metric.target?.type === 'Utilization') return averageUtilization;
  const quantity = metric.target?.type === 'Value' ? value : averageValue;
  return quantity === undefined ? undefined : milli(quantity);
}

/** The condition that says why the HPA's last pass stopped. */
export function stoppageOf(hpa: Hpa): Condition | undefined {
  return ['AbleToScale', 'ScalingActive']
    .map((type) => conditionOf(hpa, type))
    .find((each) => each?.status === 'False');
}

export const hasRun = ({ status }: Hpa): boolean => Boolean(status?.conditions?.length || status?.desiredReplicas);

/** Its count, readings and conditions. */
export function statusLines(hpa: Hpa): string[] {
  if (!hasRun(hpa))
    return ['It has no status: the first pass comes one sync period (15 s by default) after it is created.'];
  const { desiredReplicas = 0, currentReplicas = 0, conditions = [] } = hpa.status ?? {};
  const stoppage = stoppageOf(hpa);
  if (stoppage) return [`${stoppage.type} is False (${stoppage.reason}): ${stoppage.message ?? 'no message'}`];
  const readings = specFrom(hpa.spec).metrics.map((metric, index) => {
    const reading = ownReading(hpa, metric, index);
    return `${metric.name} ${reading === undefined ? 'unknown' : level(metric, reading)}`;
  });
  const reasons = said(conditions.map((condition) => condition.reason)).join(', ');
  return [
    `Its last pass read ${readings.join(', ')} at a count of ${currentReplicas}, and chose ${desiredReplicas}${reasons && ` (${reasons})`}.`,
  ];
}
