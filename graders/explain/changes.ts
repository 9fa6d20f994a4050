import type { Decision, Proposed, Situation } from '../model/index.ts';
import { said } from './explanation.ts';
import { faultOf } from './failures.ts';
import { level, names } from './figures.ts';
import { type Threshold, thresholdsOf } from './thresholds.ts';

export const changesTitle = 'What would change it';

/** The readings that would move the count away from `count`. */
export function thresholdLines(situation: Situation, { metrics }: Decision, count: number): string[] {
  const isAnyBroken = metrics.some((working) => working.failure);
  const line = ({ metric }: Proposed, way: string, threshold?: Threshold, proviso = ''): string | undefined =>
    threshold &&
    `${metric.name}${metric.container ? ` in ${metric.container}` : ''} ${way} to ${level(metric, threshold.level)} would make it ${threshold.replicas}${proviso}.`;
  return metrics.flatMap((working, index) => {
    if (working.failure) return [];
    const { more, fewer } = thresholdsOf(situation, working, index, count);
    const proviso = metrics.length > 1 ? ', if no other metric asks for more' : '';
    return said([line(working, 'rising', more), !isAnyBroken && line(working, 'falling', fewer, proviso)]);
  });
}

function limitRemedy({ spec }: Situation, { limits, proposal, replicas }: Decision): string | undefined {
  const { reason, rate } = limits ?? {};
  if (reason === 'TooManyReplicas')
    return `Raising maxReplicas to ${proposal?.replicas} would let it climb to all that is asked for.`;
  if (reason === 'TooFewReplicas')
    return spec.min > 1 ? `Only a lower minReplicas would let it go below ${replicas}.` : undefined;
  if (!rate || reason === 'DesiredWithinRange') return undefined;
  const field = `behavior.${rate.direction === 'up' ? 'scaleUp' : 'scaleDown'}`;
  const goal = Math.min(spec.max, Math.max(spec.min, proposal?.replicas ?? 0));
  if (rate.select === 'Disabled') return `Removing ${field}.selectPolicy would let it head for ${goal}.`;
  return `Later passes go on towards ${goal} if the load stays. A larger policy in ${field} would get there sooner.`;
}

/** What to do about whatever stopped the pass or limited its count. */
export function remedyLines(situation: Situation, decision: Decision): string[] {
  const stops: Partial<Record<Decision['outcome'], string>> = {
    'no-target': 'Create the target, or correct scaleTargetRef.',
    disabled: 'Scale the target to 1 or more, and the HPA takes over again.',
    'above-max': `Only a maxReplicas of ${decision.from} or more would keep the count. Metrics decide again from the next pass.`,
    'below-min': `Only a minReplicas of ${decision.from} or less would keep the count. Metrics decide again from the next pass.`,
    'invalid-selector': "Have the target's controller publish a selector in its scale.",
    'ambiguous-selector': `Delete this HPA or ${names(situation.rivals ?? [])}, or give their targets distinct selectors.`,
  };
  const repairs = decision.metrics.map((working) => working.failure && faultOf(working).remedy);
  return [...new Set(said([stops[decision.outcome], ...repairs, limitRemedy(situation, decision)]))];
}
