import { secondsIn } from '../../duration.ts';
import { milli } from '../../quantity.ts';
import { type Container, conditionOf, type KubeObject, type Pod, type PodSpec } from '../../recording/objects.ts';
import type { Amounts, PodState, Sample } from '../situation.ts';

export interface PodMetrics extends KubeObject {
  timestamp: string;
  window?: string;
  containers?: { name: string; usage?: Record<string, string> }[] | null;
}

export function podFrom(pod: Pod): PodState {
  const { metadata, spec, status } = pod;
  const ready = conditionOf(pod, 'Ready');
  const containers = [...spec.containers, ...(spec.initContainers ?? []).filter(isSidecar)];
  return {
    name: metadata.name,
    phase: status?.phase ?? 'Pending',
    terminating: Boolean(metadata.deletionTimestamp),
    startTime: status?.startTime ? secondsAt(status.startTime) : undefined,
    ready: ready && { status: ready.status, since: ready.lastTransitionTime ? secondsAt(ready.lastTransitionTime) : 0 },
    containers: containers.map((container) => ({ name: container.name, requests: requestsOf(container) })),
    podRequests: podLevelRequests(spec),
  };
}

export function sampleFrom({ timestamp, window, containers }: PodMetrics): Sample {
  return {
    time: secondsAt(timestamp),
    window: secondsIn(window ?? '') ?? 0,
    containers: (containers ?? []).map(({ name, usage }) => ({ name, usage: amountsOf(usage) })),
  };
}

export function secondsAt(timestamp: string): number {
  return Date.parse(timestamp) / 1000;
}

function amountsOf(quantities: Record<string, string> | undefined): Amounts {
  return Object.fromEntries(Object.entries(quantities ?? {}).map(([name, quantity]) => [name, milli(quantity)]));
}

function requestsOf({ resources }: Container | PodSpec): Amounts {
  return amountsOf(resources?.requests);
}

function isSidecar(container: Container): boolean {
  return container.restartPolicy === 'Always';
}

/** With any pod-level request, a resource that has none takes what the scheduler would reserve for the containers. */
function podLevelRequests(spec: PodSpec): Amounts | undefined {
  const stated = requestsOf(spec);
  if (Object.keys(stated).length === 0) return undefined;
  const add = (a: number, b: number): number => a + b;
  let running: Amounts = {};
  let peak: Amounts = {};
  for (const container of spec.initContainers ?? []) {
    const during = merge(running, requestsOf(container), add);
    peak = merge(peak, during, Math.max);
    if (isSidecar(container)) running = during;
  }
  for (const container of spec.containers) running = merge(running, requestsOf(container), add);
  return merge({ ...merge(running, peak, Math.max), ...stated }, amountsOf(spec.overhead), add);
}

function merge(first: Amounts, second: Amounts, combine: (a: number, b: number) => number): Amounts {
  const merged = { ...first };
  for (const [name, amount] of Object.entries(second)) merged[name] = combine(first[name] ?? 0, amount);
  return merged;
}
