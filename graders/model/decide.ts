import type { Decision, MetricWorking, Tolerance } from './decision.ts';
import { emptyHistory, type History, remember } from './history.ts';
import { limit, noteRescale } from './limits.ts';
import { proposePerPod } from './metrics/per-pod.ts';
import { proposeWhole } from './metrics/whole.ts';
import type { Scale, Situation } from './situation.ts';
import { stabilize } from './stabilize.ts';

/**
 * One pass of the HPA controller of Kubernetes 1.34. Without a history no window holds anything back. To follow an
 * HPA over time, start from `emptyHistory` and hand each decision's history to the next pass.
 */
export function decide(situation: Situation, history?: History): Decision {
  const { now, scale } = situation;
  const from = scale?.replicas ?? 0;
  const isRead = scale !== undefined && scale.invalidSelector !== 'unreadable';
  const needsSeed = isRead && history?.proposals.length === 0;
  const decision: Decision = {
    outcome: scale ? 'invalid-selector' : 'no-target',
    from,
    replicas: from,
    conditions: { AbleToScale: { status: isRead, reason: isRead ? 'SucceededGetScale' : 'FailedGetScale' } },
    tolerance: toleranceOf(situation),
    metrics: [],
    history: needsSeed ? { ...history, proposals: [{ time: now, replicas: from }] } : (history ?? emptyHistory),
  };
  if (!isRead) return decision;
  decision.outcome = runPass(situation, scale, decision);
  if (decision.replicas !== from) decision.conditions.AbleToScale = { status: true, reason: 'SucceededRescale' };
  decision.history = noteRescale(situation, decision.replicas - from, decision.history);
  return decision;
}

function toleranceOf({ spec: { behavior }, flags }: Situation): Tolerance {
  return {
    low: 1 - (behavior?.down.tolerance ?? flags.tolerance),
    high: 1 + (behavior?.up.tolerance ?? flags.tolerance),
  };
}

/** Fills in the decision for as far as the pass gets. */
function runPass(situation: Situation, scale: Scale, decision: Decision): Decision['outcome'] {
  const { min, max, metrics } = situation.spec;
  const { from, conditions, tolerance } = decision;
  const stop = (outcome: Decision['outcome'], reason: string): Decision['outcome'] => {
    conditions.ScalingActive = { status: false, reason };
    return outcome;
  };
  if (from === 0 && min > 0) return stop('disabled', 'ScalingDisabled');
  if (from > max || from < min) {
    decision.replicas = from > max ? max : min;
    return from > max ? 'above-max' : 'below-min';
  }
  if (scale.invalidSelector) return stop('invalid-selector', 'InvalidSelector');
  if (situation.rivals?.length) return stop('ambiguous-selector', 'AmbiguousSelector');

  decision.metrics = metrics.map((metric, index) => {
    const propose = metric.type === 'Object' || metric.type === 'External' ? proposeWhole : proposePerPod;
    return propose({ situation, scale, tolerance, metric, index });
  });
  decision.proposal = largest(decision.metrics);
  const proposal = decision.proposal?.replicas;
  const broken = decision.metrics.find((working) => working.failure);
  // The metric that cannot be read might need the pods, so the others may add some but remove none.
  if (proposal === undefined || (broken && proposal < from)) {
    return stop('metrics-failed', `FailedGet${broken?.metric.type}Metric`);
  }
  conditions.ScalingActive = { status: true, reason: 'ValidMetricFound' };
  follow(situation, proposal, decision);
  return 'computed';
}

function largest(metrics: MetricWorking[]): Decision['proposal'] {
  let best: Decision['proposal'];
  metrics.forEach(({ proposal }, metric) => {
    if (proposal === undefined || (best && proposal <= best.replicas)) return;
    best = { replicas: Math.max(0, proposal), metric };
  });
  return best;
}

/** Moves towards a proposal as far as windows, policies and bounds allow. */
function follow(situation: Situation, proposal: number, decision: Decision): void {
  const { from, conditions, history } = decision;
  const stabilization = stabilize(situation, from, proposal, history.proposals);
  const limits = limit(situation, from, stabilization.replicas, history);
  const held = stabilization.replicas > proposal ? 'ScaleDownStabilized' : 'ScaleUpStabilized';
  conditions.AbleToScale = { status: true, reason: stabilization.heldBy ? held : 'ReadyForNewScale' };
  conditions.ScalingLimited = { status: limits.reason !== 'DesiredWithinRange', reason: limits.reason };
  const longest = Math.max(stabilization.upWindow, stabilization.downWindow);
  const proposals = remember(history.proposals, { time: situation.now, replicas: proposal }, longest);
  decision.stabilization = stabilization;
  decision.limits = limits;
  decision.replicas = limits.replicas;
  decision.history = { proposals, added: history.added, removed: history.removed };
}
