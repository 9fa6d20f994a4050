import { type PodReason, podClasses, type SortedPod } from '../decision.ts';
import type { MetricSpec, PodState, Sample, Situation } from '../situation.ts';
import type { Question } from './question.ts';

export function sorted(name: string, reason: PodReason, usage?: number): SortedPod {
  return { name, class: podClasses[reason], reason, usage, request: undefined, filled: undefined };
}

/** The situation's pods in their order, then the leftover samples. */
export function sortPods({ situation, metric, index }: Question): SortedPod[] {
  const isCustom = metric.type === 'Pods';
  const pods = situation.pods.map((pod) => {
    const usage = isCustom ? pod.values?.[index] : pod.sample && usageIn(pod.sample, metric);
    return sorted(pod.name, reasonFor(pod, usage, metric, situation), usage);
  });
  for (const { name, sample } of isCustom ? [] : (situation.leftovers ?? [])) {
    const usage = usageIn(sample, metric);
    if (usage !== undefined) pods.push(sorted(name, 'gone', usage));
  }
  return pods;
}

function usageIn({ containers }: Sample, { name, container }: MetricSpec): number | undefined {
  let total: number | undefined;
  for (const each of containers) {
    if (container !== undefined && each.name !== container) continue;
    const usage = each.usage[name];
    if (usage === undefined) return undefined;
    total = (total ?? 0) + usage;
  }
  return total;
}

function reasonFor(pod: PodState, usage: number | undefined, metric: MetricSpec, situation: Situation): PodReason {
  if (pod.terminating) return 'terminating';
  if (pod.phase === 'Failed') return 'failed';
  if (pod.phase === 'Pending') return 'pending';
  if (metric.type === 'Pods') return usage === undefined ? 'no-sample' : 'counted';
  if (!pod.sample) return 'no-sample';
  if (usage === undefined) return 'partial-sample';
  return metric.name === 'cpu' ? cpuReason(pod, pod.sample, situation) : 'counted';
}

/** Only CPU looks at readiness, to keep the burst of a starting program out of the average. */
function cpuReason({ ready, startTime }: PodState, sample: Sample, { now, flags }: Situation): PodReason {
  if (!ready || startTime === undefined) return 'no-status';
  const isUnready = ready.status === 'False';
  if (startTime + flags.cpuInitializationPeriod <= now) {
    return isUnready && ready.since < startTime + flags.initialReadinessDelay ? 'never-ready' : 'counted';
  }
  if (isUnready) return 'starting';
  return sample.time < ready.since + sample.window ? 'early-sample' : 'counted';
}
