import { autoscalerFault, whyNoReading, whyNotByMetric } from '../../causes/autoscaler.ts';
import { loadAgain, whyNoLoad } from '../../causes/no-load.ts';
import { whyLoadFellShort } from '../../causes/shortfall.ts';
import { whyNotReady } from '../../causes/workload.ts';
import type { Move } from '../../scaling/moves.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { minOf, settingsFault } from '../../scaling/settings.ts';
import { nameOf, readyOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, passed, underway } from '../../verdict.ts';
import type { Check } from '../check.ts';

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
    const { cpu: reading = 0, hpa, workload } = move.pass;
    const rose = `the count rose to ${move.to}`;
    const wrong = settingsFault(hpa, workload, { cpu });
    const generator = scaling.world.generators.newest;
    if (wrong) unearned = failed(wrong.reason, `${rose}, when ${wrong.seen}`, startOver);
    else if (reading > cpu && scaling.showsLoad(move.t)) rise ??= { from: move.from, to: move.to, cpu: reading };
    else if (reading > cpu && generator?.running && generator.report?.served) {
      unearned = inconclusive('load-unseen', `${rose} before the pods' logs had shown any load`, startOver);
    } else unearned = failed('not-the-load', `${rose}, but not because load took CPU over ${cpu}%`, startOver);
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
      const { workload, hpas } = scaling;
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
      if (blocked) return (blocked.reason === 'no-load' && raised) || blocked;
      if (count >= hpa.spec.maxReplicas) {
        return raised ?? failed('no-room', `the count was already at its maximum of ${count}`, startOver);
      }
      const short = whyLoadFellShort(scaling, count, cpu);
      // A count that earned nothing is not why a load that the machine lost fell short.
      return short.status === 'failed' ? (raised ?? short) : short;
    },
  };
}
