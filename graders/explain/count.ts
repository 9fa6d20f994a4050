import type { Decision, Policy, RateLimit, Situation } from '../model/index.ts';
import { plural } from '../wording.ts';
import { said } from './explanation.ts';
import { names, titleOf } from './figures.ts';
import { leaderOf } from './headline.ts';

export const policyText = ({ type, value, periodSeconds }: Policy): string =>
  `${type === 'Pods' ? plural(value, 'pod') : `${value}%`} per ${periodSeconds} s`;

function rateLine({ direction, select, policies, allows }: RateLimit): string {
  if (!select)
    return `With no behavior, the scale-up limit for one pass is twice the count, or 4 if that is more: ${allows}.`;
  if (select === 'Disabled') return `Scaling ${direction} is off, because its selectPolicy is Disabled.`;
  const each = policies.map((policy) => `${policyText(policy)} allows ${policy.allows}`).join(', and ');
  return `The scale-${direction} policy limits it: ${each}${policies.length > 1 ? `. selectPolicy ${select} takes ${allows}` : ''}.`;
}

function limitLine({ limits, replicas, proposal }: Decision): string | undefined {
  if (limits?.reason === 'TooManyReplicas') return `maxReplicas caps ${proposal?.replicas} at ${replicas}.`;
  if (limits?.reason === 'TooFewReplicas') return `minReplicas lifts ${proposal?.replicas} to ${replicas}.`;
  return limits?.rate && limits.reason !== 'DesiredWithinRange' ? rateLine(limits.rate) : undefined;
}

function stopLine({ spec, rivals = [] }: Situation, { outcome, from, proposal }: Decision): string | undefined {
  const atOnce = 'so it goes there at once, whatever the metrics, windows and policies say.';
  return {
    computed: undefined,
    'no-target': 'The HPA cannot read the scale of its target, so it does nothing.',
    disabled: `The target is at 0 and minReplicas is ${spec.min}, so scaling is disabled and no metric is read.`,
    'above-max': `${from} is above maxReplicas (${spec.max}), ${atOnce}`,
    'below-min': `${from} is below minReplicas (${spec.min}), ${atOnce}`,
    'invalid-selector': "The target's scale has an empty or malformed selector, so no pod can be found.",
    'ambiguous-selector': `Pods are chosen by label, and ${names(rivals)} selects some of the same ones, so neither HPA acts.`,
    'metrics-failed': proposal
      ? `The other metrics ask for only ${proposal.replicas}, but an HPA never scales down while a metric is broken.`
      : 'No metric gives a count, so nothing changes.',
  }[outcome];
}

/** From the metrics' proposals to the count. */
export function countLines(situation: Situation, decision: Decision): string[] {
  const { outcome, from, replicas, metrics, proposal } = decision;
  const isComputed = outcome === 'computed';
  return said([
    stopLine(situation, decision),
    isComputed &&
      metrics.length > 1 &&
      `The largest proposal wins: ${proposal?.replicas}, from ${titleOf(leaderOf(decision).metric)}.`,
    isComputed && metrics.some((working) => working.failure) && 'A broken metric blocks only scaling down.',
    limitLine(decision),
  ]).concat(
    outcome === 'no-target'
      ? []
      : replicas === from
        ? `One pass keeps ${from}.`
        : `One pass with no history goes from ${from} to ${replicas}.`,
  );
}
