import type { Stabilization } from './decision.ts';
import type { Mark } from './history.ts';
import type { Situation } from './situation.ts';

/** Holds a proposal back by the earlier ones that are still within their windows. */
export function stabilize(
  { now, spec: { behavior }, flags }: Situation,
  from: number,
  proposal: number,
  earlier: readonly Mark[],
): Stabilization {
  const upWindow = behavior?.up.window ?? 0;
  const downWindow = behavior?.down.window ?? flags.downscaleStabilization;
  // Without a behavior the window includes its far end. One of no length is empty, since a real pass takes time.
  const includesEnd = !behavior && downWindow > 0;
  let low: Mark = { time: now, replicas: proposal };
  let high = low;
  for (const mark of earlier) {
    const age = now - mark.time;
    if (age < upWindow && outlasts(low.replicas - mark.replicas, mark, low)) low = mark;
    const isRecent = age < downWindow || (includesEnd && age === downWindow);
    if (isRecent && outlasts(mark.replicas - high.replicas, mark, high)) high = mark;
  }
  // Without a behavior the highest proposal wins even above the current count, so an old spike keeps scaling up.
  const replicas = behavior ? Math.min(Math.max(from, low.replicas), high.replicas) : high.replicas;
  if (replicas === proposal) return { upWindow, downWindow, replicas };
  const [mark, window] = replicas > proposal ? [high, downWindow] : [low, upWindow];
  return { upWindow, downWindow, replicas, heldBy: { ...mark, until: mark.time + window } };
}

function outlasts(lead: number, mark: Mark, holder: Mark): boolean {
  return lead > 0 || (lead === 0 && mark.time > holder.time);
}
