import type { Hpa } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { rampSeconds, windowOf } from '../../scaling/settings.ts';
import { nameOf } from '../../scaling/target.ts';
import { type Cause, failed, passed } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { behaviorCheck, type Stage, type Witness } from './behavior.ts';
import { playAgain } from './run.ts';

/** The HPA saw every lull between the waves, wanted fewer pods, and kept them until the next wave. */
export function noFlapping(scaling: Scaling, goal: Stage & { shrinkWithin: number }): Check {
  function fault(hpa: Hpa): Cause | undefined {
    if (windowOf(hpa) + rampSeconds(hpa, 'scaleDown') <= goal.shrinkWithin) return undefined;
    const seen = `the HPA ${hpa.metadata.name} would keep idle pods for more than ${goal.shrinkWithin} s`;
    return failed('never-shrinks', seen, 'let behavior.scaleDown give them up sooner');
  }
  const expected = `the HPA keeps the pods of ${nameOf(scaling.target)} from one wave to the next`;
  return behaviorCheck(scaling, goal, { expected, fault, witness: () => witness(goal) });
}

function witness({ min, cpu, waves }: Stage): Witness {
  /** The highest count under a wave so far. */
  let peak = 0;
  let fellTo: number | undefined;
  /** The lowest reading of the lull that the count is being held through. */
  let lull: number | undefined;
  let bridged = 0;
  const flapped = (then: string): Cause =>
    failed(
      'flapping',
      `the count fell from ${peak} to ${fellTo} between waves${then}`,
      `make the HPA slower to let go, and ${playAgain}`,
    );
  return {
    onMove: ({ to, from }) => (fellTo !== undefined && to > from ? flapped(`, then rose to ${to} again`) : undefined),
    // A fall is read from the pass, which can arrive before the change of the count does.
    onPass({ from, to, cpu: reading = 0, needsThem }) {
      if (peak > 0 && to < Math.min(from, peak)) fellTo = Math.min(fellTo ?? to, to);
      if (fellTo !== undefined) return undefined;
      if (reading < cpu / 2 && peak > min && !needsThem) lull = Math.min(lull ?? reading, reading);
      if (reading <= cpu) return undefined;
      const [held, low] = [peak, lull];
      [peak, lull] = [Math.max(peak, to), undefined];
      if (low === undefined || ++bridged < waves - 1) return undefined;
      return passed(`CPU sank to ${Math.round(low)}% between waves, and the HPA kept its ${held} pods for the next`);
    },
    atEnd() {
      if (fellTo !== undefined) return flapped('');
      if (peak !== min) return undefined;
      return failed(
        'never-rose',
        'the HPA saw the waves and added no pod',
        `let it scale up at once, and ${playAgain}`,
      );
    },
  };
}
