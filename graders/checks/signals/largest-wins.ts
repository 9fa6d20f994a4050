import { loadAgain, loadInGap, whyNoLoad } from '../../causes/no-load.ts';
import { whyNotReady } from '../../causes/workload.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { rampSeconds } from '../../scaling/settings.ts';
import { nameOf, readyOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, passed, underway } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { goalFault, hasHadTime, whyUnread } from './faults.ts';
import { type Rise, type RiseGoal, Rises } from './rise.ts';
import { isSame, labelOf, readingOf } from './signal.ts';

const again = `stop the load, let the count fall, and ${loadAgain}`;

/** No other metric would have given that count. */
const isClear = ({ to, others }: Rise): boolean => others.length > 0 && others.every(({ asks }) => asks < to);

/** Under load, the HPA followed one metric upwards while all its others asked for fewer pods. */
export function largestWins(scaling: Scaling, goal: RiseGoal): Check {
  const rises = new Rises(scaling, goal, (signal) => isSame(signal, goal.lead), again);
  const lead = labelOf(goal.lead);
  return {
    kinds: scaling.kinds,
    expected: `under load, ${lead} asks for more pods of ${nameOf(scaling.target)} than any other metric, and gets them`,
    judge() {
      const rise = rises.earned.findLast(isClear);
      if (rise && scaling.workload && scaling.load) {
        if (readyOf(scaling.workload) < rise.to) return whyNotReady(scaling);
        const rest = rise.others.map(({ signal, asks }) => `${labelOf(signal)} for ${asks}`).join(', ');
        return passed(
          `${lead} asked for ${rise.leader.asks} pods, ${rest}, and the count went from ${rise.from} to ${rise.to}`,
        );
      }
      if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
      const cause = rises.unearned ?? goalFault(scaling, goal) ?? whyNoLoad(scaling) ?? whyUnread(scaling, [goal.lead]);
      return cause ?? whyNoLead(scaling, goal);
    },
  };
}

function whyNoLead(scaling: Scaling, { lead, max }: RiseGoal): Cause {
  const { world, load, workload, hpas, changedAt } = scaling;
  const [hpa] = hpas;
  if (!load || !workload || !hpa) return whyNotReady(scaling);
  const count = replicasOf(workload);
  const asks = `${labelOf(lead)} asks for ${readingOf(hpa, lead)?.asks ?? 0} pods, and there are ${count}`;
  const slack =
    Math.min(rampSeconds(hpa, 'scaleUp'), 300) + (hpa.spec.behavior?.scaleUp?.stabilizationWindowSeconds ?? 0);
  if (scaling.showsLoad(world.now) && !hasHadTime(scaling, load.since, slack)) return underway('reacting', asks);
  if (changedAt.gap >= 0 && count > 1) return { ...loadInGap, next: again };
  const { dropped = 0, skipped = 0, served = 0 } = world.generators.newest?.report ?? {};
  if (dropped + skipped > served / 4)
    return inconclusive('load-undelivered', `much of the load was lost, and ${asks}`, again);
  if (count >= max)
    return failed('no-room', `the count reached ${max} without ${labelOf(lead)} in a clear lead`, again);
  if (!scaling.isLoaded)
    return failed('load-too-short', `the load ended before ${labelOf(lead)} had raised the count`, loadAgain);
  return failed('load-too-weak', asks, `${loadAgain} at a higher rate`);
}
