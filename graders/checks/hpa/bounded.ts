import { autoscalerFault, whyNoReading } from '../../causes/autoscaler.ts';
import { whyNoLoad } from '../../causes/no-load.ts';
import { whyLoadFellShort } from '../../causes/shortfall.ts';
import type { Pass } from '../../scaling/pass.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { settingsFault } from '../../scaling/settings.ts';
import { nameOf, replicasOf } from '../../scaling/target.ts';
import { passed } from '../../verdict.ts';
import type { Check } from '../check.ts';

/** Under load, the HPA found the count at max, wanted more, and left it there. Pods are not counted: surge is legal. */
export function boundedAtMax(scaling: Scaling, { max, cpu }: { max: number; cpu: number }): Check {
  let hold: Pass | undefined;

  const isHold = (pass: Pass): boolean =>
    pass.from === max &&
    pass.to === max &&
    pass.wantsMoreThanMax &&
    // Without `behavior`, an old recommendation keeps the condition true after the metric has fallen.
    (pass.cpu ?? 0) > cpu &&
    scaling.showsLoad(pass.t) &&
    !settingsFault(pass.hpa, pass.workload, { max, cpu });

  scaling.on((event) => {
    if (event.type === 'pass') hold = isHold(event.pass) ? event.pass : hold;
    else if (event.type !== 'move' || event.move.to !== max) hold = undefined;
  });

  return {
    kinds: scaling.kinds,
    expected: `under load the HPA wants more than ${max} pods for ${nameOf(scaling.target)}, and holds at ${max}`,
    judge() {
      const { workload } = scaling;
      if (hold && workload && replicasOf(workload) === max) {
        return passed(
          `at ${Math.round(hold.cpu ?? 0)}% CPU the HPA wanted more, reported TooManyReplicas and held at ${max}`,
        );
      }
      const blocked = autoscalerFault(scaling, { max, cpu }) ?? whyNoLoad(scaling) ?? whyNoReading(scaling);
      return blocked ?? whyLoadFellShort(scaling, max, cpu);
    },
  };
}
