import type { Decision, Proposed, Situation } from '../model/index.ts';
import { fitting } from './explanation.ts';
import { faultOf } from './failures.ts';
import { decimal, level, names } from './figures.ts';

export const leaderOf = ({ metrics, proposal }: Decision): Proposed => metrics[proposal?.metric ?? 0] as Proposed;

/** A headline about the metric that asks for most, with its figures if there is room for them. */
export function aboutLeader(decision: Decision, wording: (subject: string) => string): string {
  const { metric, reading } = leaderOf(decision);
  if (!Number.isFinite(reading.current)) return wording(metric.name);
  const now = `${metric.name} at ${level(metric, reading.current)}`;
  return fitting(...[`${now} (target ${level(metric)})`, now, metric.name].map(wording));
}

function whyItStays({ rule, refill, exact = 0, proposal }: Proposed): string {
  if (refill && rule !== 'scaled') return 'is offset by unready or missing pods';
  if (rule === 'tolerance') return 'is within the tolerance';
  return exact === proposal ? `asks for ${proposal}` : `needs ${decimal(exact)}, rounded up`;
}

function computed(decision: Decision): string {
  const { from, replicas, limits, proposal } = decision;
  const move = replicas === from ? `Holding ${from}` : `${replicas > from ? 'Up' : 'Down'} from ${from} to ${replicas}`;
  const brake = limits?.rate?.select === 'Disabled' ? 'that is disabled' : 'the rate limit applies';
  const caveat = {
    DesiredWithinRange: '',
    TooManyReplicas: `, but maxReplicas is ${replicas}`,
    TooFewReplicas: `, but minReplicas is ${replicas}`,
    ScaleUpLimit: `, but ${brake}`,
    ScaleDownLimit: `, but ${brake}`,
  }[limits?.reason ?? 'DesiredWithinRange'];
  const asks = proposal?.replicas === from ? whyItStays(leaderOf(decision)) : `asks for ${proposal?.replicas}`;
  return aboutLeader(decision, (subject) => `${move}: ${subject} ${asks}${caveat}`);
}

export function headlineOf({ rivals = [] }: Situation, decision: Decision): string {
  const { outcome, from, replicas, metrics } = decision;
  switch (outcome) {
    case 'computed':
      return computed(decision);
    case 'no-target':
      return 'Not scaling: its target does not exist';
    case 'disabled':
      return 'Staying at 0: an HPA stands down when its target is scaled to 0';
    case 'above-max':
      return `Down from ${from} to ${replicas}: the count was above maxReplicas`;
    case 'below-min':
      return `Up from ${from} to ${replicas}: the count was below minReplicas`;
    case 'invalid-selector':
      return `Stuck at ${from}: the target's scale has no usable selector`;
    case 'ambiguous-selector':
      return `Stuck at ${from}: the HPA ${names(rivals)} selects the same pods`;
    case 'metrics-failed': {
      const broken = metrics.find((working) => working.failure !== undefined);
      // Every new pod is without a sample at first.
      const state = broken?.failure.cause === 'no-samples' ? 'Waiting' : 'Stuck';
      return `${state} at ${from}: ${broken && faultOf(broken).brief}`;
    }
  }
}
