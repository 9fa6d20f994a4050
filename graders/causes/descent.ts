import type { Move } from '../scaling/moves.ts';
import { passOf } from '../scaling/pass.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { rampSeconds, settingsFault } from '../scaling/settings.ts';
import { cpuRequestOf } from '../scaling/target.ts';
import { measuredCpu } from '../scaling/usage.ts';
import { type Cause, failed, inconclusive } from '../verdict.ts';
import { seconds } from '../wording.ts';
import { whyNotByMetric } from './autoscaler.ts';
import { loadAgain } from './no-load.ts';

export interface Goal {
  min: number;
  cpu: number;
  window: number;
}

/** A count that the load earned, and the last pass known to have asked for it. */
export interface Peak {
  count: number;
  neededAt: number;
  /** The smallest that it has been in this try. */
  cpuRequest: number;
}

export const descendAgain = `${loadAgain}, stop it once the count has risen, and leave the rest to the HPA`;
/** Watches deliver late by a varying amount. */
const earlySlackMs = 2000;
const lateSlackSeconds = 20;

/** Why a fall from the peak earns nothing. */
export function fallFault(scaling: Scaling, move: Move, peak: Peak, goal: Goal): Cause | undefined {
  if (move.by !== 'metric') return whyNotByMetric(move, descendAgain);
  const { t, to, pass } = move;
  const fell = `the count fell to ${to} after ${seconds(t - peak.neededAt)}`;
  const wrong = settingsFault(pass.hpa, pass.workload, goal);
  if (wrong) return failed(wrong.reason, `${fell}, when ${wrong.seen}`, descendAgain);
  if (scaling.isLoaded && cpuRequestOf(pass.workload) > peak.cpuRequest) {
    return failed('request-changed', `${fell} under load, because the CPU request had been raised`, descendAgain);
  }
  if ((pass.cpu ?? goal.cpu) >= goal.cpu) {
    const seen = `${fell} with CPU still over its target, because the HPA could not count some pods`;
    return inconclusive('not-the-metric', seen, descendAgain);
  }
  if (t >= peak.neededAt + goal.window * 1000 - earlySlackMs) return undefined;
  // The controller never cuts a window short, so with an untouched HPA it is the recording that was late.
  const blame = scaling.changedAt.hpa > peak.neededAt ? failed : inconclusive;
  return blame('too-early', `${fell}, sooner than the window`, descendAgain);
}

/** Why the count is still at its peak, once it should have fallen. */
export function lateFault(scaling: Scaling, peak: Peak, goal: Goal): Cause | undefined {
  const { world, workload, hpas, load, changedAt } = scaling;
  const { metricLag, sync } = world.timing;
  const [hpa] = hpas;
  if (!hpa || !workload || !load) return undefined;
  const calmSince = Math.max(load.until, world.generators.newest?.heardAt ?? 0, ...Object.values(changedAt));
  const allowed = metricLag + goal.window + 2 * sync + rampSeconds(hpa, 'scaleDown') + lateSlackSeconds;
  if (!world.isPast(calmSince, allowed)) return undefined;
  const stuck = `the count was still ${peak.count}, ${seconds(world.now - load.until)} after the load had ended`;
  // A stopped controller or metrics API leaves a high figure on show, so it has to be fresh and confirmed.
  const cpu = measuredCpu(scaling) ?? 0;
  const isBusy = passOf(hpa, workload, world.now)?.needsThem && peak.neededAt > load.until && cpu >= goal.cpu / 2;
  if (!isBusy) return inconclusive('too-late', `${stuck}, and the controller had not acted`, descendAgain);
  const seen = `${stuck}, because even idle pods use ${cpu}% of their request`;
  return failed('never-idle', seen, `raise the CPU request, ${descendAgain}`);
}
