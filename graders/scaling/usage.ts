import type { Pod } from '../recording/objects.ts';
import type { Scaling } from './scaling.ts';
import { cpuRequestOf } from './target.ts';

/** The pods' CPU as a percentage of their requests, by the recorder's own latest poll. It visits every sample. */
export function measuredCpu(scaling: Scaling): number | undefined {
  const { world, workload } = scaling;
  if (!workload || world.metrics?.type !== 'metrics') return undefined;
  const samples = world.metrics.pods.filter(({ pod }) => scaling.owns(world.get<Pod>('Pod', pod)));
  const used = samples.reduce((sum, { millicores }) => sum + millicores, 0);
  const percent = Math.floor((100 * used) / (samples.length * cpuRequestOf(workload)));
  return Number.isFinite(percent) ? percent : undefined;
}
