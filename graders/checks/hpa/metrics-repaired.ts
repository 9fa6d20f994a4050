import { whyMetricsBroken } from '../../causes/metrics-api.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import type { Check } from '../check.ts';
import { scaledUp } from './scaled-up.ts';

/** `scaledUp`, after a set-up that broke the metrics API. It expects the same, so that it gives nothing away. */
export function metricsRepaired(scaling: Scaling, goal: { cpu: number }): Check {
  const rise = scaledUp(scaling, goal);
  return { ...rise, judge: () => whyMetricsBroken(scaling.world) ?? rise.judge() };
}
