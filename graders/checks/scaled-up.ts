import { autoscalerFault, whyNoReading, whyNotByMetric } from '../causes/autoscaler.ts';
import { loadAgain, whyLoadFellShort, whyNoLoad } from '../causes/load.ts';
import { whyNotReady } from '../causes/workload.ts';
import type { Move } from '../scaling/moves.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { minOf, settingsFault } from '../scaling/settings.ts';
import { nameOf, readyOf, replicasOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, passed, underway } from '../verdict.ts';
import type { Check } from './check.ts';

const startOver = `stop the load, let the count fall to its minimum, and ${loadAgain}`;

/** The HPA raised the count because CPU was over its target, while load was arriving, and the new pods became Ready. */
export function scaledUp(scaling: Scaling, { cpu }: { cpu: number }): Check {
  let rise: { from: number; to: number; cpu: number } | undefined;
  /** Why the count is as high as it is, when that earns nothing. */
  let unearned: Cause | undefined;

  function see(move: Move): void {
    if (rise && move.to < rise.to) rise = undefined;
    if (move.to < move.from && move.by === 'metric') unearned = undefined;
    if (move.to < move.from) return;
    if (move.by !== 'metric') {
      unearned = whyNotByMetric(move, startOver);
      return;
    }
    const reading = move.pass.cpu ?? 0;
    const isAsAsked = scaling.workload && !settingsFault(move.pass.hpa, scaling.workload, { cpu });
    if (isAsAsked && reading > cpu && scaling.showsLoad(move.t))
      rise ??= { from: move.from, to: move.to, cpu: reading };
    else
      unearned = failed(
        'not-the-load',
        `the count rose to ${move.to}, but not because load took CPU over ${cpu}%`,
        startOver,
      );
  }

  scaling.on((event) => {
    if (event.type === 'move') see(event.move);
    if (event.type === 'gone') rise = unearned = undefined;
    if (event.type === 'gap') {
      rise = undefined;
      unearned = inconclusive('gap', `the rise fell into a gap in the recording (${event.reason})`, startOver);
    }
  });

  return {
    kinds: scaling.kinds,
    expected: `the HPA adds pods to ${nameOf(scaling.target)} because load takes CPU over ${cpu}%, and they become Ready`,
    judge() {
      const { workload, hpas, load } = scaling;
      if (rise && workload) {
        if (readyOf(workload) < rise.to) return whyNotReady(scaling);
        return passed(
          `at ${Math.round(rise.cpu)}% CPU the HPA went from ${rise.from} to ${rise.to} pods, and they are Ready`,
        );
      }
      if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
      const fault = autoscalerFault(scaling, { cpu });
      const [hpa] = hpas;
      if (fault || !workload || !hpa) return fault ?? whyNotReady(scaling);
      const count = replicasOf(workload);
      const blocked = whyNoLoad(scaling) ?? whyNoReading(scaling);
      const raised = count > minOf(hpa) ? unearned : undefined;
      if (blocked || !load) return (blocked?.reason === 'no-load' && raised) || blocked || whyNotReady(scaling);
      if (count >= hpa.spec.maxReplicas) {
        return raised ?? failed('no-room', `the count was already at its maximum of ${count}`, startOver);
      }
      const short = whyLoadFellShort(scaling, load, count, cpu);
      return short.moving ? short : (raised ?? short);
    },
  };
}
