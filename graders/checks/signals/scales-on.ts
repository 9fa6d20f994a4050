import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf } from '../../scaling/target.ts';
import { passed } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { aimOf, type Goal, goalFault, whyUnread } from './faults.ts';
import { labelOf } from './signal.ts';

/** The HPA has these metrics, and reads every one of them. */
export function scalesOn(scaling: Scaling, goal: Goal): Check {
  const { min, max, metrics } = goal;
  const aims = metrics
    .map((metric) => labelOf(metric) + (metric.target ? ` at ${aimOf(metric.target)}` : ''))
    .join(', ');
  return {
    kinds: scaling.kinds,
    expected: `one HPA keeps ${nameOf(scaling.target)} at ${min} to ${max} replicas, and reads ${aims}`,
    judge: () =>
      goalFault(scaling, goal) ??
      whyUnread(scaling, metrics) ??
      passed(`the HPA ${scaling.hpas[0]?.metadata.name} reads ${metrics.map(labelOf).join(', ')}`),
  };
}
