import { milli } from '../quantity.ts';
import { conditionOf, type Hpa, isTrue, type Metric, type MetricSource, type Workload } from '../recording/objects.ts';
import { cpuRequestOf } from './target.ts';

/** A pass of the controller that read a metric, as its status write shows it. */
export interface Pass {
  t: number;
  hpa: Hpa;
  workload: Workload;
  /** The replica count that it found, and the one that it left. */
  from: number;
  to: number;
  /** Percent of the request. Absent if the HPA does not read CPU. */
  cpu?: number;
  /** The metric asked for at least `to` pods, so the scale-down window starts again here. */
  needsThem: boolean;
  wantsMoreThanMax: boolean;
}

export function cpuSourceOf(metric: Metric): MetricSource | undefined {
  const source = metric.resource ?? metric.containerResource;
  return source?.name === 'cpu' ? source : undefined;
}

/** A CPU target or reading as a percentage of the request, whichever way the HPA states it. */
export function cpuPercent(metric: Metric, workload: Workload): number | undefined {
  const source = cpuSourceOf(metric);
  const value = source?.target ?? source?.current;
  if (!source || !value) return undefined;
  const fromValue = (milli(value.averageValue ?? '') * 100) / cpuRequestOf(workload, source.container);
  // A status gives both. A target that gives both is judged by its value.
  const percent = source.target && value.averageValue ? fromValue : (value.averageUtilization ?? fromValue);
  return Number.isNaN(percent) ? undefined : percent;
}

/** Conditions that a pass does not reach stay stale, so only a filled-in metric proves that one was read. */
export function readsMetric(hpa: Hpa): boolean {
  const hasReading = hpa.status?.currentMetrics?.some((metric) => metric.type !== '') ?? false;
  return hasReading && isTrue(hpa, 'ScalingActive') && isTrue(hpa, 'AbleToScale');
}

export function passOf(hpa: Hpa, workload: Workload, t: number): Pass | undefined {
  if (!readsMetric(hpa)) return undefined;
  const { currentReplicas: from = 0, desiredReplicas: to = 0, currentMetrics } = hpa.status ?? {};
  const limit = conditionOf(hpa, 'ScalingLimited')?.reason;
  const isHeldUp =
    conditionOf(hpa, 'AbleToScale')?.reason === 'ScaleDownStabilized' ||
    limit === 'ScaleDownLimit' ||
    limit === 'TooFewReplicas';
  const cpuMetric = currentMetrics?.find(cpuSourceOf);
  return {
    t,
    hpa,
    workload,
    from,
    to,
    cpu: cpuMetric && cpuPercent(cpuMetric, workload),
    needsThem: to >= from && !isHeldUp,
    wantsMoreThanMax: limit === 'TooManyReplicas',
  };
}
