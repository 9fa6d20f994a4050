import { specFrom } from '../../model/read/spec.ts';
import type { MetricSpec } from '../../model/situation.ts';
import { milli } from '../../quantity.ts';
import type { Hpa, Metric, MetricSource } from '../../recording/objects.ts';

/** Which metric, whatever its target. */
export type Signal = Pick<MetricSpec, 'type' | 'name' | 'container'>;

/** One metric of an HPA, as its last pass read it. */
export interface Reading {
  signal: Signal;
  /** The reading over the target. */
  ratio: number;
  /** The count that it recommends, before the controller's allowance for pods with no sample. */
  asks: number;
}

// The controller asks for an External metric in lower case.
const nameKey = ({ type, name }: Signal): string => (type === 'External' ? name.toLowerCase() : name);

export const isSame = (a: Signal, b: Signal): boolean =>
  a.type === b.type && nameKey(a) === nameKey(b) && a.container === b.container;

export function labelOf({ type, name, container }: Signal): string {
  if (!type.endsWith('Resource')) return `the ${type} metric ${name}`;
  const resource = name === 'cpu' ? 'CPU' : name;
  return container ? `the ${resource} of the container ${container}` : `the pods' ${resource}`;
}

const sourceOf = (metric: Metric): MetricSource | undefined =>
  metric.resource ?? metric.containerResource ?? metric.pods ?? metric.object ?? metric.external;

/** The metrics that have a figure in the status. They are matched by name, since a status can be older than its spec. */
export function readingsOf(hpa: Hpa): Reading[] {
  const { currentMetrics, currentReplicas = 0 } = hpa.status ?? {};
  return specFrom(hpa.spec).metrics.flatMap(({ target, ...signal }) => {
    const current = (currentMetrics ?? [])
      .map((metric) => ({ ...sourceOf(metric), type: metric.type as Signal['type'] }))
      .find(({ type, name, metric, container }) =>
        isSame(signal, { type, name: metric?.name ?? name ?? '', container }),
      )?.current;
    if (!target || !current) return [];
    const figures = {
      Utilization: current.averageUtilization ?? Number.NaN,
      AverageValue: milli(current.averageValue ?? ''),
      Value: milli(current.value ?? ''),
    };
    const figure = figures[target.type];
    const asks = Math.ceil((figure * currentReplicas) / target.value);
    return Number.isFinite(asks) ? [{ signal, ratio: figure / target.value, asks }] : [];
  });
}

export const readingOf = (hpa: Hpa, wanted: Signal): Reading | undefined =>
  readingsOf(hpa).find(({ signal }) => isSame(signal, wanted));
