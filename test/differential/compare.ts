import { isDeepStrictEqual } from 'node:util';
import type * as Model from '../../graders/model/index.ts';
import { milli } from '../../graders/quantity.ts';

/** Replays transcripts through a model. The model keeps its own history, and never sees the controller's. */
export function compare(model: typeof Model, transcripts) {
  const result = { equal: [] as Model.Decision[], different: [], nearEdge: 0, afterEdge: 0 };
  for (const { namespace, flags, standing, passes } of transcripts) {
    let history = model.emptyHistory;
    for (const [index, pass] of passes.entries()) {
      const situation = { ...model.situationFrom([...standing, ...pass.objects], pass.hpa, pass.start), flags };
      if (isNearEdge(situation, passes.slice(0, index + 1))) {
        // What the controller remembers from here on is unknown too.
        result.nearEdge += 1;
        result.afterEdge += passes.length - index - 1;
        break;
      }
      const decision = model.decide(situation, history);
      history = decision.history;
      const [ours, theirs] = [modelled(decision), observed(pass, decision)];
      if (!isDeepStrictEqual(ours, theirs)) {
        result.different.push({ namespace, pass: index, model: ours, controller: theirs, situation });
        break;
      }
      result.equal.push(decision);
    }
  }
  return result;
}

/** Whether a window, a period or a pod's youth may have ended on either side of the last pass. Uses times alone. */
function isNearEdge({ spec: { behavior }, pods, flags }: Model.Situation, passes) {
  const { start, end } = passes.at(-1);
  const mayEndNow = (from: number, to: number, seconds: number) =>
    seconds > 0 && from + seconds <= end && to + seconds >= start;
  const windows = [behavior?.up.window ?? 0, behavior?.down.window ?? flags.downscaleStabilization];
  const periods = behavior ? [...behavior.up.policies, ...behavior.down.policies].map((p) => p.periodSeconds) : [];
  return (
    pods.some(({ startTime = 0 }) => mayEndNow(startTime, startTime, flags.cpuInitializationPeriod)) ||
    passes.some((earlier) =>
      [...windows, ...(earlier.status.lastScaleTime ? periods : [])].some((seconds) =>
        mayEndNow(earlier.start, earlier.end, seconds),
      ),
    )
  );
}

function modelled({ replicas, conditions, metrics }: Model.Decision) {
  return {
    replicas,
    conditions: Object.entries(conditions)
      .map(([type, { status, reason }]) => `${type}=${status ? 'True' : 'False'} ${reason}`)
      .sort(),
    readings: metrics.map((working) => (working.failure ? 'failed' : working.reading.current)),
  };
}

function observed({ replicas, status }, decision: Model.Decision) {
  return {
    replicas,
    conditions: status.conditions.map(({ type, status, reason }) => `${type}=${status} ${reason}`).sort(),
    readings: (status.currentMetrics ?? []).map(({ type, ...sources }, index) => {
      if (!type) return 'failed';
      const { averageUtilization, averageValue, value } = Object.values(sources)[0].current;
      // What Go makes of an average over no pods depends on the processor.
      const { reading } = decision.metrics[index] ?? {};
      if (reading?.pods === 0 && !Number.isFinite(reading.current)) return reading.current;
      return averageUtilization ?? milli(averageValue ?? value);
    }),
  };
}

/** How many of the decisions took each branch of the model. */
export function branches(decisions: Model.Decision[]) {
  const counts: Record<string, number> = {};
  for (const { outcome, conditions, metrics, limits } of decisions) {
    const taken = [outcome, ...Object.values(conditions).map(({ reason }) => reason)];
    if (limits?.rate) taken.push(`${limits.rate.direction} ${limits.rate.select ?? 'without behavior'}`);
    for (const { metric, pods, failure, rule } of metrics) {
      taken.push(failure ? `metric ${failure.cause}` : `rule ${rule}`);
      if (!failure) taken.push(`${metric.type} ${metric.target.type}`, ...pods.map(({ reason }) => `pod ${reason}`));
    }
    for (const branch of new Set(taken)) counts[branch] = (counts[branch] ?? 0) + 1;
  }
  return counts;
}
