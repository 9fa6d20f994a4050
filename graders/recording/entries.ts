import type { KubeObject } from './objects.ts';

export const recordingFormat = 1;

/** How quickly a cluster can react. Every deadline is derived from these, in seconds. */
export interface Timing {
  /** Between two passes of the HPA controller. */
  sync: number;
  /** The longest that a change in a pod's CPU takes to show fully in the metrics API, a new pod's included. */
  metricLag: number;
  /** The longest that a healthy pod takes to become Ready, metrics-server included. */
  podStart: number;
}

/** The label that marks a load generator's pod. */
export const generatorLabel = { key: 'scalelab.dev/role', value: 'load' } as const;

/** The first line of a recording. */
export interface Header {
  format: typeof recordingFormat;
  lab: string;
  /** The lab is not the course's, whatever its name. */
  outside?: true;
  backend: string;
  namespace: string;
  startedAt: string;
  timing: Timing;
  /** The order of the lab's shuffled steps. */
  seed: number;
}

/** The `backend` of a lab that needs no cluster. */
export const noBackend = 'none';

/** A line of the web app's log. It writes one for each second in which requests arrived. Counts are totals. */
export interface AppReport {
  role: 'web';
  served: number;
  shed: number;
  /** Requests that arrived in that second, served or shed. */
  rate: number;
  /** The CPU time that one request costs. */
  costMs: number;
}

/** A line of the load generator's log. It writes one each second. Counts are totals. */
export interface GeneratorReport {
  role: 'load';
  url: string;
  /** Requests a second that were asked for. */
  rate: number;
  sent: number;
  served: number;
  /** Sent and not served: shed, refused, timed out or never connected. */
  dropped: number;
  /** Due but never sent, because the machine did not let the generator keep up. */
  skipped: number;
  secondsLeft: number;
  /** Why the latest dropped request of that second was dropped. */
  error?: string;
  order?: TrafficOrder;
}

/** The profile that a generator plays, and how many of its seconds have elapsed. */
export interface TrafficOrder {
  profile: string;
  waves: number;
  /** The seconds that one beat of the profile lasts. */
  beat: number;
  seconds: number;
  requests: number;
  elapsed: number;
}

/** A line of the queue's log. It writes one each second. Counts are totals. */
export interface QueueReport {
  role: 'queue';
  /** Since it started. */
  seconds: number;
  /** Jobs that wait or are being worked on. */
  depth: number;
  done: number;
  /** The pods that finished a job in that second. */
  workers: string[];
}

export type Report = AppReport | GeneratorReport | QueueReport;

export interface PodUsage {
  pod: string;
  millicores: number;
  timestamp: string;
  window?: string;
  containers?: { name: string; usage: Record<string, string> }[];
}

/** metrics-server's newest pod. It is looked at only while the metrics API is installed and has no sample. */
export interface MetricsServer {
  pod: string;
  /** Its log says that a kubelet's certificate has no IP SANs. */
  distrustsKubelet: boolean;
}

/** What the recorder saw. */
export type Observation =
  /** Every object of a kind. It ends that kind's gap. `unserved` means that the cluster has no such kind. */
  | { type: 'list'; kind: string; objects: KubeObject[]; unserved?: true }
  /** `kind` is the key that the object is watched under, where that is not its own kind. */
  | { type: 'put' | 'delete'; object: KubeObject; kind?: string }
  /** These kinds are unobserved, from the entry before this one until each is listed again. */
  | { type: 'gap'; kinds: string[]; reason: string }
  /** Nodes with a sample are counted only while no pod has one. */
  | { type: 'metrics'; pods: PodUsage[]; nodes?: number; server?: MetricsServer }
  | { type: 'no-metrics'; installed: boolean; reason: string; server?: MetricsServer }
  | { type: 'report'; pod: string; report: Report }
  /** A step's set-up has finished. Evidence for it, and for the steps up to the next set-up, counts from here. */
  | { type: 'set-up'; step: string }
  | { type: 'answer'; step: string; answer: string }
  /** Time passed and the recorder was watching. */
  | { type: 'tick' };

/** Every line after the header. `t` is milliseconds since `startedAt`, and never goes back. */
export type Entry = Observation & { t: number };
