import { conditionOf } from './recording/objects.ts';
import { cpuPercent, cpuSourceOf } from './scaling/pass.ts';
import type { Scaling } from './scaling/scaling.ts';
import { minOf, windowOf } from './scaling/settings.ts';
import { readyOf, replicasOf } from './scaling/target.ts';
import { measuredCpu } from './scaling/usage.ts';

/** One moment of the workload that a lab scales, as charts show it. A field is absent when it is unknown. */
export interface Vitals {
  t: number;
  /** Percent of the pods' CPU requests. */
  cpu?: number;
  cpuTarget?: number;
  desired?: number;
  ready?: number;
  max?: number;
  /** Requests a second that reach the pods. */
  load?: number;
}

/** The scale-down window, while it alone keeps the count up. */
export interface WindowCountdown {
  seconds: number;
  secondsLeft: number;
}

export function vitalsOf(scaling: Scaling): Vitals | undefined {
  const { world, workload, hpas, load } = scaling;
  if (!workload || scaling.kinds.some((kind) => world.gapIn(kind) !== undefined)) return undefined;
  const [hpa] = hpas;
  const cpuMetric = hpa?.spec.metrics?.find(cpuSourceOf);
  return {
    t: world.now,
    cpu: measuredCpu(scaling),
    cpuTarget: cpuMetric && cpuPercent(cpuMetric, workload),
    desired: replicasOf(workload),
    ready: readyOf(workload),
    max: hpa?.spec.maxReplicas,
    load: load && scaling.isLoaded ? Math.round(load.rate) : 0,
  };
}

/** Returns a function that gives the countdown as of the latest entry. */
export function followWindow(scaling: Scaling): () => WindowCountdown | undefined {
  let openedAt: number | undefined;
  scaling.on((event) => {
    if (event.type !== 'pass' || event.pass.needsThem) openedAt = undefined;
    // The window runs from the last high recommendation, which is the pass before the first low one.
    else openedAt ??= event.pass.t - scaling.world.timing.sync * 1000;
  });
  return () => {
    const [hpa] = scaling.hpas;
    const isHolding = conditionOf(hpa, 'AbleToScale')?.reason === 'ScaleDownStabilized';
    if (!hpa || !isHolding || openedAt === undefined || (hpa.status?.desiredReplicas ?? 0) <= minOf(hpa))
      return undefined;
    const seconds = windowOf(hpa);
    return { seconds, secondsLeft: Math.max(0, Math.ceil(seconds - (scaling.world.now - openedAt) / 1000)) };
  };
}
