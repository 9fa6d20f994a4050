// Resource, ContainerResource and Pods metrics: an average over the pods.
import type { MetricFailure, MetricWorking, Proposed, Reading, SortedPod } from '../decision.ts';
import type { MetricSpec, PodState } from '../situation.ts';
import { isWithin, type Question } from './question.ts';
import { sortPods } from './sort-pods.ts';

type Target = NonNullable<MetricSpec['target']>;

export function proposePerPod(question: Question): MetricWorking {
  const { situation, scale, tolerance, metric } = question;
  const { target } = metric;
  if (!target) return { metric, pods: [], failure: { cause: 'no-target' } };
  const pods = sortPods(question);
  const failure =
    sampleFault(situation.pods, pods) ??
    (target.type === 'Utilization' ? addRequests(situation.pods, pods, metric) : undefined);
  if (failure) return { metric, pods, failure };
  const reading = read(pods, target);
  if (reading.requests === 0) return { metric, pods, failure: { cause: 'zero-requests' } };

  const working: Proposed = { metric, pods, reading, rule: 'tolerance', proposal: scale.replicas };
  if (fillIn(pods, reading.ratio, target)) working.refill = read(pods, target);
  const { ratio } = working.refill ?? reading;
  if (isWithin(tolerance, ratio)) return working;
  if ((ratio - 1) * (reading.ratio - 1) < 0) return { ...working, rule: 'flipped' };
  // After filling in, the controller multiplies by the number of samples, be their pods there or not.
  working.exact = ratio * count(pods, working.refill ? hasValue : (pod) => pod.class === 'ready');
  const proposal = Math.ceil(working.exact);
  const isContrary = working.refill && (ratio - 1) * (proposal - scale.replicas) < 0;
  working.rule = isContrary ? 'contrary' : 'scaled';
  if (!isContrary) working.proposal = proposal;
  return working;
}

function hasValue(pod: SortedPod): boolean {
  return pod.class === 'ready' || pod.class === 'leftover' || pod.filled !== undefined;
}

function count(pods: SortedPod[], test: (pod: SortedPod) => boolean): number {
  return pods.reduce((total, pod) => (test(pod) ? total + 1 : total), 0);
}

function sampleFault(states: PodState[], pods: SortedPod[]): MetricFailure | undefined {
  if (states.length === 0) return { cause: 'no-pods' };
  if (pods.some(hasValue)) return undefined;
  return { cause: pods.some((pod) => pod.usage !== undefined) ? 'no-ready-samples' : 'no-samples' };
}

/** One missing request fails the metric, even in a pod that is not counted. */
function addRequests(states: PodState[], pods: SortedPod[], metric: MetricSpec): MetricFailure | undefined {
  let failure: MetricFailure | undefined;
  states.forEach((state, index) => {
    const request = requestOf(state, metric);
    if (typeof request === 'number') (pods[index] as SortedPod).request = request;
    else failure ??= request;
  });
  return failure;
}

function requestOf(pod: PodState, { name, container }: MetricSpec): number | MetricFailure {
  if (pod.podRequests && container === undefined) {
    return pod.podRequests[name] ?? { cause: 'missing-request', pod: pod.name };
  }
  let total = 0;
  for (const each of pod.containers) {
    if (container !== undefined && each.name !== container) continue;
    const request = each.requests[name];
    if (request === undefined) return { cause: 'missing-request', pod: pod.name, container: each.name };
    total += request;
  }
  return total;
}

function read(sorted: SortedPod[], target: Target): Reading {
  const isUtilization = target.type === 'Utilization';
  let pods = 0;
  let total = 0;
  let requests = 0;
  for (const pod of sorted) {
    if (!hasValue(pod) || (isUtilization && pod.class === 'leftover')) continue;
    pods += 1;
    total += pod.filled ?? pod.usage ?? 0;
    requests += pod.request ?? 0;
  }
  const current = isUtilization ? requests && wholeQuotient(total, 100, requests) : wholeQuotient(total, 1, pods);
  return { pods, total, requests: isUtilization ? requests : undefined, current, ratio: current / target.value };
}

/** Gives unknown pods the usage that argues against the change. True if that calls for a second reading. */
function fillIn(pods: SortedPod[], ratio: number, { type, value }: Target): boolean {
  let isNeeded = false;
  for (const pod of pods) {
    if (pod.class !== 'missing' && !(pod.class === 'unready' && ratio > 1)) continue;
    isNeeded = true;
    if (ratio > 1) pod.filled = 0;
    if (ratio >= 1) continue;
    pod.filled = type === 'Utilization' ? wholeQuotient(pod.request ?? 0, Math.max(100, value), 100) : value;
  }
  return isNeeded;
}

/** Integer division. A hundred times 84 GiB of milli-bytes is already too much for a float64. */
function wholeQuotient(amount: number, factor: number, divisor: number): number {
  if (Math.abs(amount * factor) <= Number.MAX_SAFE_INTEGER) return Math.trunc((amount * factor) / divisor);
  return Number((BigInt(amount) * BigInt(factor)) / BigInt(divisor));
}
