import { autoscalerFault } from '../../causes/autoscaler.ts';
import { whyNotReady } from '../../causes/workload.ts';
import { specFrom } from '../../model/read/spec.ts';
import { milli } from '../../quantity.ts';
import type { Pod } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf, readyOf, replicasOf } from '../../scaling/target.ts';
import { inconclusive, notYet, passed, underway } from '../../verdict.ts';
import { plural } from '../../wording.ts';
import type { Check } from '../check.ts';
import { hasHadTime, whyUnread } from './faults.ts';
import { Rises } from './rise.ts';
import { readingsOf, type Signal } from './signal.ts';

const again = 'put the HPA back as it was, let the count fall, and lower the memory target';
const isMemory = ({ type, name }: Signal): boolean => type.endsWith('Resource') && name === 'memory';

/** Each pod's memory in Mi, by the recorder's own latest poll. */
function memoryOfPods(scaling: Scaling): number[] {
  const { world } = scaling;
  return (world.metrics?.type === 'metrics' ? world.metrics.pods : [])
    .filter(({ pod }) => scaling.owns(world.get<Pod>('Pod', pod)))
    .map(
      ({ containers = [] }) =>
        containers.reduce((sum, { usage }) => sum + milli(usage.memory ?? '0'), 0) / 1000 / 2 ** 20,
    );
}

const mean = (values: number[]): number => Math.round(values.reduce((sum, value) => sum + value, 0) / values.length);

/** Memory took the count to its maximum, and with every new pod measured it is still over its target. */
export function memoryStays(scaling: Scaling, { min, max }: { min: number; max: number }): Check {
  const rises = new Rises(scaling, { min, max, metrics: [] }, isMemory, again);
  let before: { from: number; mi: number } | undefined;
  return {
    kinds: scaling.kinds,
    expected: `memory takes ${nameOf(scaling.target)} to ${max} pods, and stays over its target`,
    observe() {
      const [first] = rises.earned;
      const pods = first && !before ? memoryOfPods(scaling) : [];
      if (!first) before = undefined;
      else if (pods.length > 0) before = { from: first.from, mi: mean(pods) };
    },
    judge() {
      if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
      const { workload, hpas } = scaling;
      const [hpa] = hpas;
      const fault = rises.unearned ?? autoscalerFault(scaling, { min, max });
      if (fault || !workload || !hpa) return fault ?? whyNotReady(scaling);
      const metrics = specFrom(hpa.spec).metrics.filter(isMemory);
      if (metrics.length === 0) return notYet('metric-missing', 'the HPA has no memory metric', 'give it one');
      const unread = whyUnread(scaling, metrics);
      if (unread) return unread;
      const ratio = Math.max(...readingsOf(hpa).flatMap(({ signal, ratio }) => (isMemory(signal) ? ratio : [])));
      const level = `memory is at ${Math.round(ratio * 100)}% of its target`;
      if (ratio <= 1) return notYet('memory-under-target', level, 'set the target well below what an idle pod uses');
      if (before && replicasOf(workload) >= max) {
        if (readyOf(workload) < max) return whyNotReady(scaling);
        const pods = memoryOfPods(scaling);
        const rise = `from ${plural(before.from, 'pod')} of ${before.mi}Mi to ${max} pods of ${mean(pods)}Mi`;
        if (pods.length >= max) return passed(`the HPA went ${rise} each, and ${level}`);
        if (hasHadTime(scaling))
          return inconclusive('metrics-outage', 'the new pods have no samples', 'read kubectl top pods');
      }
      if (!hasHadTime(scaling, 0, 15)) return underway('reacting', level);
      if (replicasOf(workload) >= max)
        return notYet('no-room', `the count did not reach ${max} on memory while recording`, again);
      return notYet('memory-under-target', `${level}, and the HPA leaves the count`, 'set the target lower');
    },
  };
}
