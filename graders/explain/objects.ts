import { type ApiObject, type Decision, decide, type Situation, situationFrom } from '../model/index.ts';
import type { Hpa } from '../recording/objects.ts';
import { plural } from '../wording.ts';
import { completed } from './borrow.ts';
import { changesTitle, remedyLines, thresholdLines } from './changes.ts';
import { type Explanation, type Section, said, section } from './explanation.ts';
import { gapNames, gapsIn, type Input, saveCommands } from './gaps.ts';
import { headlineOf } from './headline.ts';
import { type Hold, holdOf, lateRiseLine } from './holds.ts';
import { workingOf } from './situation.ts';
import { hasRun, ownReading, statusLines, stoppageOf } from './status.ts';
import { explainStatus } from './status-only.ts';
import { outageOf, stopOf } from './stoppages.ts';

export interface Diagnosis extends Explanation {
  /**
   * `objects`: the model's count. `borrowed`: the same, with custom or external values from the HPA's status.
   * `status`: too much is missing, so `desiredReplicas` is the HPA's own count and not the model's.
   */
  basis: 'objects' | 'borrowed' | 'status';
  /** Absent when the basis is `status`. */
  decision?: Decision;
  /** What was not among the objects, and how to save it. */
  missing: string[];
}

/** What a reader of a live cluster knows beyond the objects. */
export interface Asked {
  /** The cluster answered for these, so what is not among the objects does not exist. */
  answered: Input[];
  /** The requests that failed. */
  faults: string[];
}

function comparison(hpa: Hpa, { replicas, metrics, outcome, from }: Decision, hold?: Hold): string | undefined {
  if (!hasRun(hpa)) return hold?.cause;
  if (stoppageOf(hpa)) {
    return outcome === 'computed'
      ? `These objects give the model ${replicas}, so the fault may be over, or may lie outside them.`
      : undefined;
  }
  const { desiredReplicas, currentReplicas } = hpa.status ?? {};
  const counts = `The model gives ${replicas} and the HPA ${desiredReplicas ?? 0}`;
  if (replicas === desiredReplicas) return `The model and the HPA agree on ${replicas}.`;
  if (hold) return `${counts}. ${hold.cause}`;
  const isOlder =
    currentReplicas !== from ||
    metrics.some((each, at) => ownReading(hpa, each.metric, at) !== (each.failure ? undefined : each.reading.current));
  return `${counts}. ${isOlder ? 'Its last pass saw another moment than this snapshot.' : "The controller's history, flags or version may account for that."}`;
}

function unknowns({ flags, spec, scale, pods }: Situation, { metrics, stabilization }: Decision): Section[] {
  const live = pods.filter((pod) => !pod.terminating).length;
  const window =
    stabilization && spec.behavior?.down.window === undefined
      ? `, a ${flags.downscaleStabilization} s scale-down window`
      : '';
  return section('What a snapshot cannot know', [
    stabilization && 'Earlier proposals and rescales, so not when a window or a policy period ends.',
    metrics.length > 0 &&
      `The controller's flags. Kubernetes 1.34's defaults are assumed: a tolerance of ${flags.tolerance}${window}.`,
    scale &&
      live > 0 &&
      live < scale.statusReplicas &&
      `Why the selector matches only ${plural(live, 'pod')} here, while the target counts ${scale.statusReplicas}. If some were not saved, the count is off.`,
  ]);
}

/** Why an autoscaling/v2 HPA has its count, from the objects around it and from its own status. */
export function explainObjects(objects: readonly ApiObject[], hpa: Hpa, asked?: Asked): Diagnosis {
  const given = situationFrom(objects, hpa);
  const first = decide(given);
  const gaps = gapsIn(objects, hpa, given, first).filter((gap) => !asked?.answered.includes(gap));
  const situation = gaps.length === 0 ? given : completed(given, hpa, gaps);
  const instead = situation
    ? "The last readings in the HPA's status.currentMetrics stand in for them."
    : 'So the model gives no count of its own.';
  const lack = gaps.length > 0 && `Not in this snapshot: ${gapNames(hpa, given, gaps)}. ${instead}`;
  const missing = said(
    asked ? [...asked.faults, lack] : lack ? [`${lack} To save it all:`, ...saveCommands(hpa, given)] : [],
  );
  const missingSection = section('What is missing', missing);
  if (!situation) return { ...explainStatus(given, hpa, missingSection), basis: 'status', missing };

  const decision = situation === given ? first : decide(situation);
  const stoppage = stoppageOf(hpa);
  // Where the model stops too, it names the object at fault better than the condition does.
  const isOutage = decision.outcome === 'metrics-failed' && stoppage && outageOf(stoppage);
  const stop = stoppage && (isOutage || decision.outcome === 'computed') ? stopOf(hpa, stoppage) : undefined;
  const hold = stop ? undefined : holdOf(hpa, situation, decision);
  return {
    desiredReplicas: decision.replicas,
    headline: (stop ?? hold)?.headline ?? headlineOf(situation, decision),
    sections: [
      ...workingOf(situation, decision),
      ...section('The HPA itself', [
        ...statusLines(hpa),
        comparison(hpa, decision, hold),
        lateRiseLine(hpa, situation, decision),
      ]),
      ...missingSection,
      ...unknowns(situation, decision),
      ...section(changesTitle, [
        (stop ?? hold)?.remedy,
        ...(isOutage ? [] : remedyLines(situation, decision)),
        ...thresholdLines(situation, decision, Math.max(hold?.replicas ?? 0, decision.replicas)),
      ]),
    ],
    basis: gaps.length === 0 ? 'objects' : 'borrowed',
    decision,
    missing,
  };
}
