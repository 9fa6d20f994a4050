import { conditionOf, type Hpa } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf } from '../../scaling/target.ts';
import { type Cause, failed, passed } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { behaviorCheck, type Stage, type Witness } from './behavior.ts';
import { playAgain } from './run.ts';

/** The HPA saw a burst come and go, wanted more pods, and its scale-up window kept it from adding any. */
export function ignoresBurst(scaling: Scaling, goal: Stage & { growWithin: number }): Check {
  function fault(hpa: Hpa): Cause | undefined {
    if ((hpa.spec.behavior?.scaleUp?.stabilizationWindowSeconds ?? 0) <= goal.growWithin) return undefined;
    const seen = `the HPA ${hpa.metadata.name} would ignore lasting load for more than ${goal.growWithin} s`;
    return failed('never-grows', seen, 'let behavior.scaleUp react sooner');
  }
  const expected = `the HPA lets a short burst on ${nameOf(scaling.target)} pass without adding a pod`;
  return behaviorCheck(scaling, goal, { expected, fault, witness: () => witness(goal) });
}

function witness({ min, cpu }: Stage): Witness {
  /** The highest reading that the window held back. */
  let held: number | undefined;
  let count = min;
  return {
    onMove: () => undefined,
    onPass({ hpa, from, to, cpu: reading = 0 }) {
      count = Math.max(count, from);
      if (to > from) {
        const seen = `at ${Math.round(reading)}% CPU the burst took the count from ${from} to ${to}`;
        return failed('chased-burst', seen, `make the HPA slower to add pods, and ${playAgain}`);
      }
      const isHeld = conditionOf(hpa, 'AbleToScale')?.reason === 'ScaleUpStabilized';
      if (isHeld && reading > 1.5 * cpu) held = Math.max(held ?? 0, reading);
      if (held === undefined || reading > cpu) return undefined;
      return passed(`CPU reached ${Math.round(held)}%, and the HPA reported ScaleUpStabilized and stayed at ${to}`);
    },
    atEnd() {
      if (count === min) return undefined;
      return failed('head-start', `the burst met ${count} pods`, `bring the count down to ${min}, and ${playAgain}`);
    },
  };
}
