// All that one pass of the controller looks at. Times are in seconds, and amounts are whole thousandths
// (millicores for CPU, milli-bytes for memory), as in the controller.
import type { LabelSelector } from '../recording/objects.ts';

/** By resource name. */
export type Amounts = Record<string, number>;

export type MetricType = 'Resource' | 'ContainerResource' | 'Pods' | 'Object' | 'External';

export interface MetricSpec {
  type: MetricType;
  /** The resource, such as cpu, or the metric. */
  name: string;
  container?: string;
  object?: { kind: string; name: string };
  selector?: LabelSelector;
  /** Percent for Utilization, else thousandths. Absent if the HPA sets no field that this type of metric reads. */
  target?: { type: 'Utilization' | 'AverageValue' | 'Value'; value: number };
}

export interface Policy {
  type: 'Pods' | 'Percent';
  value: number;
  periodSeconds: number;
}

export interface Rules {
  /** Absent when the controller's flag applies, which only scaling down allows. */
  window?: number;
  select: 'Max' | 'Min' | 'Disabled';
  policies: Policy[];
  /** Overrides the flag. The API stores one only where the controller honours it. */
  tolerance?: number;
}

export interface Behavior {
  up: Rules;
  down: Rules;
}

/** An HPA's spec after the API's defaults. */
export interface Spec {
  min: number;
  max: number;
  metrics: MetricSpec[];
  /** Without one the controller takes its older path, which differs from the default behavior. */
  behavior?: Behavior;
}

export interface Sample {
  time: number;
  window: number;
  containers: { name: string; usage: Amounts }[];
}

export interface PodState {
  name: string;
  phase: string;
  terminating?: boolean;
  startTime?: number;
  /** The Ready condition and its last transition. */
  ready?: { status: string; since: number };
  /** Regular containers and sidecars. */
  containers: { name: string; requests: Amounts }[];
  /** The pod's effective requests, if it has pod-level ones. */
  podRequests?: Amounts;
  sample?: Sample;
  /** Its reading of each Pods metric, at that metric's index in the spec. */
  values?: (number | undefined)[];
}

/** The controller manager's --horizontal-pod-autoscaler-* flags. */
export interface Flags {
  tolerance: number;
  downscaleStabilization: number;
  cpuInitializationPeriod: number;
  initialReadinessDelay: number;
}

export const defaultFlags: Flags = {
  tolerance: 0.1,
  downscaleStabilization: 300,
  cpuInitializationPeriod: 300,
  initialReadinessDelay: 30,
};

export interface Scale {
  replicas: number;
  statusReplicas: number;
  /** Only a custom resource's can be. With an unreadable one, the controller fails to get the scale at all. */
  invalidSelector?: 'missing' | 'unreadable';
}

export interface Situation {
  now: number;
  spec: Spec;
  /** Absent if the target does not exist. */
  scale?: Scale;
  /** Every pod that the scale's selector matches, whoever owns it. */
  pods: PodState[];
  /** The reading of each Object metric and the sum of each External one, at that metric's index in the spec. */
  values?: (number | undefined)[];
  /** Samples that the metrics API still serves for pods that are gone. */
  leftovers?: { name: string; sample: Sample }[];
  /** Other HPAs that select any of these pods. */
  rivals?: string[];
  flags: Flags;
}
