import type { SimSettings } from './settings.ts';

export const runSeconds = 40 * 60;
/** Requests a second outside the spike. */
export const usualTraffic = 100;

const spike = { from: 10 * 60, to: 18 * 60, ramp: 2 * 60 };
/** What a worker that mostly waits uses of its CPU request when it has all the work it can take. */
const waitingCpu = 15;

/** Requests that arrive in second `t`. Traffic climbs for two minutes from the spike's start, and falls for two before its end. */
export function trafficAt(t: number, settings: SimSettings): number {
  const height = Math.max(0, Math.min(spike.ramp, t - spike.from, spike.to - t)) / spike.ramp;
  return Math.round(usualTraffic * (1 + height * (settings.spike - 1)));
}

/** What one pod does flat out: requests a second, and CPU as a percentage of its request. */
export function flatOut({ work, capacity, cpuLimit }: SimSettings): { rate: number; cpu: number } {
  return work === 'cpu' ? { rate: (capacity * cpuLimit) / 100, cpu: cpuLimit } : { rate: capacity, cpu: waitingCpu };
}

/** The run opens on a fleet that carries the usual traffic, within its CPU target if it has one. */
export function openingPods(settings: SimSettings): number {
  const { rate, cpu } = flatOut(settings);
  const allowed = settings.signal === 'cpu' ? Math.min(cpu, settings.target) : cpu;
  const needed = Math.ceil((usualTraffic * cpu) / (rate * allowed));
  return Math.min(settings.maxReplicas, Math.max(settings.minReplicas, needed));
}
