import { milli } from '../../quantity.ts';
import type { Hpa, Metric, MetricValue, ScalingRules } from '../../recording/objects.ts';
import type { Behavior, MetricSpec, MetricType, Policy, Rules, Spec } from '../situation.ts';

const doubling: Policy = { type: 'Percent', value: 100, periodSeconds: 15 };

/** What `behavior: {}` means. */
export const defaultBehavior: Behavior = {
  up: { window: 0, select: 'Max', policies: [{ type: 'Pods', value: 4, periodSeconds: 15 }, doubling] },
  down: { select: 'Max', policies: [doubling] },
};

const defaultMetric: MetricSpec = { type: 'Resource', name: 'cpu', target: { type: 'Utilization', value: 80 } };

/** An autoscaling/v2 spec with the API's defaults filled in. */
export function specFrom({ minReplicas, maxReplicas, metrics, behavior }: Hpa['spec']): Spec {
  return {
    min: minReplicas ?? 1,
    max: maxReplicas,
    metrics: metrics?.length ? metrics.map(metricFrom) : [defaultMetric],
    behavior: behavior
      ? {
          up: rulesFrom(behavior.scaleUp, defaultBehavior.up),
          down: rulesFrom(behavior.scaleDown, defaultBehavior.down),
        }
      : undefined,
  };
}

function rulesFrom(rules: ScalingRules | undefined, defaults: Rules): Rules {
  return {
    window: rules?.stabilizationWindowSeconds ?? defaults.window,
    select: (rules?.selectPolicy as Rules['select'] | undefined) ?? defaults.select,
    policies: (rules?.policies as Policy[] | undefined) ?? defaults.policies,
    // The controller multiplies, which in float64 is not always the same as dividing by 1000.
    tolerance: rules?.tolerance === undefined ? undefined : milli(rules.tolerance) * 0.001,
  };
}

function metricFrom(metric: Metric): MetricSpec {
  const type = metric.type as MetricType;
  const source = metric.resource ?? metric.containerResource ?? metric.pods ?? metric.object ?? metric.external;
  return {
    type,
    name: source?.metric?.name ?? source?.name ?? '',
    container: source?.container,
    object: source?.describedObject,
    selector: source?.metric?.selector,
    target: targetFrom(type, source?.target ?? {}),
  };
}

/** Only an Object metric goes by the target's `type`. The others go by the field that is set. */
function targetFrom(source: MetricType, target: MetricValue): MetricSpec['target'] {
  const { type, value, averageValue, averageUtilization } = target;
  if (averageValue !== undefined && (source !== 'Object' || type === 'AverageValue')) {
    return { type: 'AverageValue', value: milli(averageValue) };
  }
  if (value !== undefined && (source === 'External' || (source === 'Object' && type === 'Value'))) {
    return { type: 'Value', value: milli(value) };
  }
  if (averageUtilization === undefined || !source.endsWith('Resource')) return undefined;
  return { type: 'Utilization', value: averageUtilization };
}
