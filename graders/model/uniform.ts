import { defaultFlags, type PodState, type Situation } from './situation.ts';

export interface Uniform {
  pods: number;
  requestMillicores: number;
  usageMillicores: number;
  /** Percent of the request. */
  target: number;
  min?: number;
  max?: number;
}

/** Identical pods, Ready for an hour, under a CPU target with no behavior. The bounds default to 1 and none. */
export function uniformSituation(uniform: Uniform): Situation {
  const { pods, requestMillicores, usageMillicores, target, min = 1, max = 2 ** 31 - 1 } = uniform;
  const now = 3600;
  const pod: Omit<PodState, 'name'> = {
    phase: 'Running',
    startTime: 0,
    ready: { status: 'True', since: 0 },
    containers: [{ name: 'app', requests: { cpu: Math.ceil(requestMillicores) } }],
    sample: { time: now, window: 15, containers: [{ name: 'app', usage: { cpu: Math.ceil(usageMillicores) } }] },
  };
  return {
    now,
    spec: { min, max, metrics: [{ type: 'Resource', name: 'cpu', target: { type: 'Utilization', value: target } }] },
    scale: { replicas: pods, statusReplicas: pods },
    pods: Array.from({ length: pods }, (_, index) => ({ name: `pod-${index + 1}`, ...pod })),
    flags: defaultFlags,
  };
}
