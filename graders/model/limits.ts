import type { Limits, RateLimit } from './decision.ts';
import { emptyHistory, type History, type Mark, remember } from './history.ts';
import type { Policy, Situation, Spec } from './situation.ts';

type Moment = Pick<Situation, 'now' | 'spec'>;

/** Applies the rate limit and the bounds. Where the two agree, the bound takes the blame. */
export function limit(situation: Situation, from: number, wanted: number, history: History): Limits {
  const { min, max } = situation.spec;
  const rate = wanted === from ? undefined : rateLimit(situation, from, wanted > from ? 'up' : 'down', history);
  const allows = rate?.allows ?? wanted;
  if (wanted > from && wanted > allows && allows < max) return { rate, reason: 'ScaleUpLimit', replicas: allows };
  if (wanted < from && wanted < allows && allows > min) return { rate, reason: 'ScaleDownLimit', replicas: allows };
  if (wanted > max) return { rate, reason: 'TooManyReplicas', replicas: max };
  if (wanted < min) return { rate, reason: 'TooFewReplicas', replicas: min };
  return { rate, reason: 'DesiredWithinRange', replicas: wanted };
}

/** Notes a rescale for the policies to count. Nothing is noted while the HPA has no behavior. */
export function noteRescale({ now, spec: { behavior } }: Moment, change: number, history: History): History {
  if (!behavior || change === 0) return history;
  const { policies } = change > 0 ? behavior.up : behavior.down;
  const longest = Math.max(...policies.map((policy) => policy.periodSeconds));
  const kind = change > 0 ? 'added' : 'removed';
  return { ...history, [kind]: remember(history[kind], { time: now, replicas: Math.abs(change) }, longest) };
}

/** The highest count that passes `sync` seconds apart reach in under `seconds`, with no rescale before the first. */
export function highestWithin(spec: Spec, from: number, seconds: number, sync: number): number {
  let [count, history, now] = [from, emptyHistory, 0];
  do {
    const to = Math.min(spec.max, rateLimit({ now, spec }, count, 'up', history)?.allows ?? spec.max);
    history = noteRescale({ now, spec }, to - count, history);
    count = to;
    now += Math.max(sync, 1);
  } while (now < seconds && count < spec.max);
  return count;
}

function rateLimit(
  { now, spec: { behavior } }: Moment,
  from: number,
  direction: RateLimit['direction'],
  { added, removed }: History,
): RateLimit | undefined {
  const isUp = direction === 'up';
  if (!behavior) return isUp ? { direction, policies: [], allows: Math.max(2 * from, 4) } : undefined;
  const { select } = behavior[direction];
  if (select === 'Disabled') return { direction, select, policies: [], allows: from };
  const policies = behavior[direction].policies.map(({ type, value, periodSeconds }) => {
    const start = from - podsSince(added, now, periodSeconds) + podsSince(removed, now, periodSeconds);
    return { type, value, periodSeconds, start, allows: furthest(type, isUp ? value : -value, start) };
  });
  const chosen = (isUp === (select === 'Max') ? Math.max : Math.min)(...policies.map((policy) => policy.allows));
  return { direction, select, policies, allows: isUp ? Math.max(chosen, from) : Math.min(chosen, from) };
}

function podsSince(marks: readonly Mark[], now: number, seconds: number): number {
  return marks.reduce((pods, mark) => (now - mark.time < seconds ? pods + mark.replicas : pods), 0);
}

/** The count that one policy allows within a period that began at `start`. */
export function furthest(type: Policy['type'], change: number, start: number): number {
  if (type === 'Pods') return start + change;
  // The controller's float64 operations in its order: 80% off 10 is just under 2, and so allows 1.
  const exact = start * (1 + change / 100);
  return change > 0 ? Math.ceil(exact) : Math.trunc(exact);
}
