import { isResource } from '../../graders/explain/figures.ts';
import { type Explanation, explainObjects } from '../../graders/explain/index.ts';
import { specFrom } from '../../graders/model/index.ts';
import type { Scaling } from '../../graders/scaling/scaling.ts';

/** Why a workload's HPA does what it does, from the recording. Nothing without an HPA, or with the cluster out of sight. */
export function explainScaling({ world, kinds, hpas: [hpa] }: Scaling): Explanation | undefined {
  if (!hpa || kinds.some((kind) => world.gapIn(kind))) return undefined;
  const samples = (world.metrics?.type === 'metrics' ? world.metrics.pods : []).map(({ pod, ...sample }) => ({
    ...sample,
    kind: 'PodMetrics',
    metadata: { name: pod },
  }));
  // Custom and external values are not recorded, so the HPA's own readings stand in for them.
  const recorded = specFrom(hpa.spec).metrics.flatMap((metric, index) => (isResource(metric) ? [index] : []));
  const objects = [...kinds.flatMap((kind) => world.all(kind)), ...samples];
  return explainObjects(objects, hpa, { answered: ['target', 'pods', ...recorded], faults: [] });
}
