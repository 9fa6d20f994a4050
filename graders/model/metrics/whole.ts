// Object and External metrics: one value for the whole workload.
import type { MetricWorking } from '../decision.ts';
import { isWithin, type Question } from './question.ts';
import { sorted } from './sort-pods.ts';

export function proposeWhole(question: Question): MetricWorking {
  const { situation, metric, index } = question;
  const total = situation.values?.[index];
  if (!metric.target) return { metric, pods: [], failure: { cause: 'no-target' } };
  if (total === undefined) return { metric, pods: [], failure: { cause: 'no-value' } };
  return (metric.target.type === 'Value' ? byValue : byAverage)(question, total, metric.target.value);
}

function byValue({ situation, scale, tolerance, metric }: Question, total: number, target: number): MetricWorking {
  // Unlike the averages, this counts a terminating pod for as long as it is Ready.
  const pods = situation.pods.map(({ name, phase, ready }) =>
    sorted(name, phase === 'Running' && ready?.status === 'True' ? 'counted' : 'not-ready'),
  );
  const ratio = total / target;
  const reading = { pods: pods.filter((pod) => pod.class === 'ready').length, total, current: total, ratio };
  if (scale.replicas === 0) return { metric, pods, reading, rule: 'scaled', exact: ratio, proposal: Math.ceil(ratio) };
  if (isWithin(tolerance, ratio)) return { metric, pods, reading, rule: 'tolerance', proposal: scale.replicas };
  if (pods.length === 0) return { metric, pods, failure: { cause: 'no-pods' } };
  const exact = ratio * reading.pods;
  return { metric, pods, reading, rule: 'scaled', exact, proposal: Math.ceil(exact) };
}

/** Goes by status.replicas, which includes a rollout's surge, and never looks at a pod. */
function byAverage({ scale, tolerance, metric }: Question, total: number, target: number): MetricWorking {
  const pods = scale.statusReplicas;
  const reading = { pods, total, current: Math.ceil(total / pods), ratio: total / (target * pods) };
  if (isWithin(tolerance, reading.ratio)) return { metric, pods: [], reading, rule: 'tolerance', proposal: pods };
  const exact = total / target;
  return { metric, pods: [], reading, rule: 'scaled', exact, proposal: Math.ceil(exact) };
}
