import type { MetricWorking, PodReason, SortedPod } from '../model/index.ts';
import { amount, names } from './figures.ts';

const reasons: Record<Exclude<PodReason, 'counted'>, string> = {
  terminating: 'terminating',
  failed: 'Failed',
  pending: 'Pending, so unready',
  'no-sample': 'missing a sample',
  'partial-sample': 'missing this container or resource in the sample',
  'no-status': 'unready, with no Ready condition or start time',
  starting: 'still starting and not Ready',
  'early-sample': 'Ready so lately that the sample includes start-up',
  'never-ready': 'never Ready since starting',
  'not-ready': 'not Ready',
  gone: 'gone, though the metrics API still has a sample',
};

function fateOf({ metric }: MetricWorking, { filled, request, class: kind }: SortedPod): string {
  if (kind === 'leftover' && metric.target?.type !== 'Utilization') return 'Still averaged';
  if (filled === undefined) return 'Left out';
  if (filled === 0) return 'Filled in at 0';
  if (!request) return `Filled in at the target, ${amount(metric, filled)}`;
  return `Filled in at ${Math.max(100, metric.target?.value ?? 0)}% of the request`;
}

/** The pods that did not simply count, by name: one line for each fate and reason. */
export function podLines(working: MetricWorking): string[] {
  const groups = new Map<string, string[]>();
  for (const pod of working.pods) {
    if (pod.reason === 'counted') continue;
    const label = `${fateOf(working, pod)} (${reasons[pod.reason]})`;
    if (!groups.get(label)?.push(pod.name)) groups.set(label, [pod.name]);
  }
  return [...groups].map(([label, pods]) => `${label}: ${names(pods)}.`);
}

/** An average hides that one pod takes nearly all the load, and more pods will not help that one. */
export function skewLine({ metric, pods }: MetricWorking): string | undefined {
  const counted = pods.filter((pod) => pod.class === 'ready' && pod.usage !== undefined);
  const [hottest, next] = counted.toSorted((a, b) => (b.usage ?? 0) - (a.usage ?? 0));
  if (!hottest || !next || !metric.target) return undefined;
  const { type, value } = metric.target;
  const aim = type === 'Utilization' ? ((hottest.request ?? 0) * value) / 100 : value;
  const [most, rest] = [hottest.usage ?? 0, next.usage ?? 0];
  if (most <= aim || most <= 4 * rest) return undefined;
  return `The load is uneven: ${hottest.name} is at ${amount(metric, most)}, and no other pod is above ${amount(metric, rest)}.`;
}
