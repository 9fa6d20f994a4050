import { autoscalerFault } from '../../causes/autoscaler.ts';
import { whyNoMetricsApi } from '../../causes/metrics-api.ts';
import { whyNotReady } from '../../causes/workload.ts';
import { specFrom } from '../../model/read/spec.ts';
import type { MetricSpec } from '../../model/situation.ts';
import { conditionOf, type Hpa, selects, type Workload } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf, readyOf, requestOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../../verdict.ts';
import { isSame, labelOf, readingOf, type Signal } from './signal.ts';

/** A metric that a lab asks for. Without a target, any will do. */
export interface Wanted extends Signal {
  target?: MetricSpec['target'];
  /** The labels of its series, which the HPA's selector must match if it has one. */
  labels?: Record<string, string>;
}

export interface Goal {
  min: number;
  max: number;
  metrics: Wanted[];
}

export function aimOf({ type, value }: NonNullable<MetricSpec['target']>): string {
  return type === 'Utilization'
    ? `${value}% of the request`
    : `${value / 1000} ${type === 'Value' ? 'in all' : 'a pod'}`;
}

/** The first way in which an HPA's metrics differ from those asked for, by meaning. It may have more. */
export function metricsFault(hpa: Hpa, workload: Workload, metrics: Wanted[]): Cause | undefined {
  const name = `the HPA ${hpa.metadata.name}`;
  const specs = specFrom(hpa.spec).metrics;
  for (const wanted of metrics) {
    const label = labelOf(wanted);
    const matching = specs.filter((spec) => isSame(spec, wanted));
    if (matching.length === 0) {
      const has = specs.map(labelOf).join(' and ');
      return notYet('metric-missing', `${name} scales on ${has}, and not on ${label}`, `put ${label} in spec.metrics`);
    }
    const request = requestOf(workload, wanted.name, wanted.container);
    const amount = ({ type, value }: NonNullable<MetricSpec['target']>): string =>
      type === 'Utilization' ? `AverageValue ${(value * request) / 100}` : `${type} ${value}`;
    for (const { target, selector = {} } of matching) {
      if (target?.type === 'Utilization' && Number.isNaN(request)) {
        const seen = `a container has no ${wanted.name} request, so ${label} has no percentage`;
        return failed('no-request', seen, `set resources.requests.${wanted.name} on every container`);
      }
      if (!target || (wanted.target && amount(target) !== amount(wanted.target))) {
        const seen = `${name} aims ${label} at ${target ? aimOf(target) : 'nothing that it can read'}`;
        return failed('wrong-target', seen, `set its target${wanted.target ? ` to ${aimOf(wanted.target)}` : ''}`);
      }
      if (wanted.labels && !selects(selector, wanted.labels)) {
        const seen = `the selector of ${label} matches none of its series`;
        return failed('wrong-series', seen, "match the series' labels, or leave the selector out");
      }
    }
  }
  return undefined;
}

/** What is wrong with the workload's HPA as an object. */
export function goalFault(scaling: Scaling, { min, max, metrics }: Goal): Cause | undefined {
  const { workload, hpas } = scaling;
  return autoscalerFault(scaling, { min, max }) ?? (workload && hpas[0] && metricsFault(hpas[0], workload, metrics));
}

/** Whether the HPA has had its time to act on all that changed up to `since`. */
export function hasHadTime({ world, changedAt }: Scaling, since = 0, moreSeconds = 0): boolean {
  const { metricLag, sync } = world.timing;
  const latest = Math.max(since, ...Object.values(changedAt), world.metricsChangedAt);
  return world.isPast(latest, metricLag + 2 * sync + 10 + moreSeconds);
}

/** Why an HPA that is right as an object has no figure for one of these metrics. */
export function whyUnread(scaling: Scaling, metrics: Signal[]): Cause | undefined {
  const { world, workload, hpas, target } = scaling;
  const [hpa] = hpas;
  const unread = hpa && metrics.find((metric) => !readingOf(hpa, metric));
  if (!hpa || !workload || !unread) return undefined;
  if (readyOf(workload) === 0) return whyNotReady(scaling);
  const outage = unread.type.endsWith('Resource') ? whyNoMetricsApi(world) : undefined;
  if (outage) return outage;
  if (!hasHadTime(scaling)) return underway('no-reading-yet', `the HPA has no figure for ${labelOf(unread)} yet`);
  const active = conditionOf(hpa, 'ScalingActive');
  const seen = `the HPA of ${nameOf(target)} cannot read ${labelOf(unread)}${active?.status === 'False' ? `: ${active.message}` : ''}`;
  return inconclusive('metrics-outage', seen, `read the events in kubectl describe hpa ${hpa.metadata.name}`);
}
