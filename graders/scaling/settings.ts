import type { Hpa, ScalingRules, Workload } from '../recording/objects.ts';
import { type Cause, failed } from '../verdict.ts';
import { cpuPercent, cpuSourceOf } from './pass.ts';

/** What a lab asks of an HPA. A setting that is absent is left open. */
export interface Settings {
  min?: number;
  max?: number;
  /** Percent of the request. */
  cpu?: number;
  /** Seconds of scale-down stabilization. */
  window?: number;
}

const defaultWindowSeconds = 300;
/** A descent that policies stretch beyond this is unreasonably late. */
const longestDescentSeconds = 120;

export const minOf = (hpa: Hpa): number => hpa.spec.minReplicas ?? 1;
export const windowOf = (hpa: Hpa): number =>
  hpa.spec.behavior?.scaleDown?.stabilizationWindowSeconds ?? defaultWindowSeconds;

/** The longest that an HPA's policies make it take from max to min, or the other way, once it has begun. */
export function rampSeconds(hpa: Hpa, direction: 'scaleUp' | 'scaleDown'): number {
  const rules: ScalingRules = hpa.spec.behavior?.[direction] ?? {};
  if (rules.selectPolicy === 'Disabled') return Number.POSITIVE_INFINITY;
  const [min, max] = [Math.max(1, minOf(hpa)), hpa.spec.maxReplicas];
  const times = (rules.policies ?? []).map(({ type, value, periodSeconds }) => {
    const factor = direction === 'scaleUp' ? 1 + value / 100 : 1 / Math.max(0, 1 - value / 100);
    const steps = type === 'Pods' ? (max - min) / value : Math.log(max / min) / Math.log(factor);
    return Math.max(0, Math.min(max - min, Math.ceil(steps)) - 1) * periodSeconds;
  });
  if (times.length === 0) return 0;
  return rules.selectPolicy === 'Min' ? Math.max(...times) : Math.min(...times);
}

export function scaleUpFault(hpa: Hpa): Cause | undefined {
  if (hpa.spec.behavior?.scaleUp?.selectPolicy !== 'Disabled') return undefined;
  return failed('scale-up-disabled', `the HPA ${hpa.metadata.name} has scaling up disabled`, 'remove behavior.scaleUp');
}

/** The first way in which an HPA differs from what is asked, by meaning and after the API's defaults. */
export function settingsFault(hpa: Hpa, workload: Workload, wanted: Settings): Cause | undefined {
  const name = `the HPA ${hpa.metadata.name}`;
  const fix = (field: string, value: number): string => `set ${field} to ${value} and apply the HPA again`;
  const { maxReplicas, metrics = [] } = hpa.spec;
  if (minOf(hpa) === maxReplicas) {
    const seen = `${name} has minReplicas and maxReplicas both at ${maxReplicas}, so no metric can move the count`;
    return failed('min-equals-max', seen, 'set minReplicas below maxReplicas and apply the HPA again');
  }
  if (wanted.min !== undefined && minOf(hpa) !== wanted.min) {
    return failed('wrong-min', `${name} has minReplicas ${minOf(hpa)}`, fix('minReplicas', wanted.min));
  }
  if (wanted.max !== undefined && maxReplicas !== wanted.max) {
    return failed('wrong-max', `${name} has maxReplicas ${maxReplicas}`, fix('maxReplicas', wanted.max));
  }
  for (const metric of wanted.cpu === undefined ? [] : metrics) {
    if (!cpuSourceOf(metric)) {
      return failed('wrong-metric', `${name} scales on a metric other than CPU`, 'keep only the CPU metric');
    }
    const percent = cpuPercent(metric, workload);
    if (percent === wanted.cpu) continue;
    const aim =
      percent === undefined ? 'an amount that matches no CPU request' : `${Math.round(percent)}% of the request`;
    return failed('wrong-target', `${name} aims at ${aim}`, fix('averageUtilization', wanted.cpu ?? 0));
  }
  const disabled = wanted.max === undefined ? undefined : scaleUpFault(hpa);
  if (disabled) return disabled;
  if (wanted.window === undefined) return undefined;
  if (windowOf(hpa) !== wanted.window) {
    const seen = `${name} has a scale-down window of ${windowOf(hpa)} s`;
    return failed('wrong-window', seen, fix('behavior.scaleDown.stabilizationWindowSeconds', wanted.window));
  }
  if (rampSeconds(hpa, 'scaleDown') > longestDescentSeconds) {
    const seen = `the scale-down policies of ${name} keep it from reaching its minimum within ${longestDescentSeconds} s`;
    return failed('slow-scale-down', seen, 'remove policies and selectPolicy from behavior.scaleDown');
  }
  return undefined;
}
