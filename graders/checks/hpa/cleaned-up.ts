import { kindIn } from '../../recording/kinds.ts';
import type { Service } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf } from '../../scaling/target.ts';
import { type Cause, notYet, type Passed, passed } from '../../verdict.ts';
import type { Check } from '../check.ts';

/** A workload that existed is gone, with its HPAs, its Service and the load. Deletion counts once it is accepted. */
export function cleanedUp(scaling: Scaling): Check {
  let finding: Passed | Cause | undefined;
  return {
    kinds: scaling.kinds,
    expected: `${nameOf(scaling.target)}, its Service, its HPA and the load are deleted`,
    // This step is open for the whole lab, and most entries change no object.
    observe(entry) {
      if (kindIn(entry) !== undefined) finding = undefined;
    },
    judge: () => (finding ??= whatIsLeft(scaling)),
  };
}

function whatIsLeft(scaling: Scaling): Passed | Cause {
  const { world, target } = scaling;
  if (!scaling.had.workload) return notYet('no-workload', `${nameOf(target)} never existed`, 'do the earlier steps');
  const generators = world.generators.running.filter(({ pod }) => world.get('Pod', pod.metadata.name));
  const left = [
    ...scaling.hpas.map((hpa) => `hpa/${hpa.metadata.name}`),
    scaling.workload && nameOf(target),
    world.get<Service>('Service', target.name) && `service/${target.name}`,
    ...generators.map(({ pod }) => `pod/${pod.metadata.name}`),
  ].filter(Boolean);
  if (left.length === 0) return passed(`${nameOf(target)} and everything around it are deleted`);
  return notYet('left-over', `still there: ${left.join(', ')}`, `run kubectl delete ${left.join(' ')}`);
}
