// What one pass decides, with all of its working.
import type { History, Mark } from './history.ts';
import type { MetricSpec, Policy, Rules } from './situation.ts';

/** `leftover` is the sample of a pod that is gone. */
export type PodClass = 'ready' | 'unready' | 'missing' | 'ignored' | 'leftover';

export const podClasses = {
  counted: 'ready',
  terminating: 'ignored',
  failed: 'ignored',
  pending: 'unready',
  'no-sample': 'missing',
  /** It has a sample, but without this container or resource. */
  'partial-sample': 'missing',
  'no-status': 'unready',
  /** Within the CPU initialization period, and not Ready. */
  starting: 'unready',
  /** Within that period, and its sample covers time before it became Ready. */
  'early-sample': 'unready',
  'never-ready': 'unready',
  /** For a Value target, which counts only the pods that are Running and Ready. */
  'not-ready': 'unready',
  gone: 'leftover',
} as const satisfies Record<string, PodClass>;

export type PodReason = keyof typeof podClasses;

export interface SortedPod {
  name: string;
  class: PodClass;
  reason: PodReason;
  usage?: number;
  /** Only for a Utilization target. */
  request?: number;
  /** The usage that the second reading assumed for it. */
  filled?: number;
}

export interface Reading {
  /** The pods that `total` is spread over: those summed, or status.replicas, or for a Value target the Ready ones. */
  pods: number;
  total: number;
  /** Their requests, for a Utilization target. */
  requests?: number;
  /** The figure to compare with the target, in its unit, rounded as the HPA's status shows it. */
  current: number;
  ratio: number;
}

export interface MetricFailure {
  cause: 'no-target' | 'no-value' | 'no-pods' | 'no-samples' | 'no-ready-samples' | 'missing-request' | 'zero-requests';
  /** For a missing request: the first pod at fault, and its container unless it has pod-level requests. */
  pod?: string;
  container?: string;
}

export interface Proposed {
  metric: MetricSpec;
  pods: SortedPod[];
  failure?: undefined;
  /** The first reading, which the HPA's status shows. */
  reading: Reading;
  /** The second, with missing and unready pods filled in. When there is one, it decides. */
  refill?: Reading;
  /**
   * `scaled`: `exact`, rounded up. The rest keep the count: the ratio is within tolerance, or filling in moved it
   * to the other side of 1, or the count that it gives would move against it.
   */
  rule: 'scaled' | 'tolerance' | 'flipped' | 'contrary';
  /** The count before rounding up, for `scaled` and `contrary`. */
  exact?: number;
  proposal: number;
}

export interface Failed {
  metric: MetricSpec;
  pods: SortedPod[];
  failure: MetricFailure;
  proposal?: undefined;
}

export type MetricWorking = Proposed | Failed;

/** The ratios that change nothing, both ends included. */
export interface Tolerance {
  low: number;
  high: number;
}

export interface Stabilization {
  upWindow: number;
  downWindow: number;
  replicas: number;
  /** The newest earlier proposal that keeps the count from following this one, and when it leaves its window. */
  heldBy?: Mark & { until: number };
}

export interface RateLimit {
  direction: 'up' | 'down';
  /** Absent without a behavior, where a pass may go up to twice the count, or to 4. */
  select?: Rules['select'];
  /** Each with the count at the start of its period, and the furthest count that it allows. */
  policies: (Policy & { start: number; allows: number })[];
  allows: number;
}

export type LimitReason = 'DesiredWithinRange' | 'TooManyReplicas' | 'TooFewReplicas' | `Scale${'Up' | 'Down'}Limit`;

export interface Limits {
  /** Absent when the count stays, or falls without a behavior. */
  rate?: RateLimit;
  reason: LimitReason;
  replicas: number;
}

export type ConditionType = 'AbleToScale' | 'ScalingActive' | 'ScalingLimited';

export interface Decision {
  /** How far the pass got. Only `computed` has a stabilization and limits. */
  outcome:
    | 'no-target'
    | 'disabled'
    | 'above-max'
    | 'below-min'
    | 'invalid-selector'
    | 'ambiguous-selector'
    | 'metrics-failed'
    | 'computed';
  /** The target's spec.replicas before and after the pass. Both are 0 without a target. */
  from: number;
  replicas: number;
  /** Those that this pass sets. On a real HPA the others keep their old values. */
  conditions: Partial<Record<ConditionType, { status: boolean; reason: string }>>;
  tolerance: Tolerance;
  /** In the order of the spec. Empty if the pass ended before reading them. */
  metrics: MetricWorking[];
  /** The largest proposal and its metric's index. With `metrics-failed`, it is the descent that was not made. */
  proposal?: { replicas: number; metric: number };
  stabilization?: Stabilization;
  limits?: Limits;
  /** For the next pass. */
  history: History;
}
