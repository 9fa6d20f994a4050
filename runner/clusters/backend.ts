import type { Timing } from '../../graders/recording/entries.ts';
import type { ReportActivity } from '../support/activity.ts';

export const paces = ['real', 'fast'] as const;
export type Pace = (typeof paces)[number];

/** The image that labs name. kind builds it, and the embedded node runs its program directly. */
export const workloadImage = 'scalelab.local/workload:1';

/** Where an API server is and how to be its admin. Certificates and the key are PEM text. */
export interface Access {
  server: string;
  ca: string;
  cert: string;
  key: string;
}

/** The same for someone else's cluster: the `cluster` and `user` entries of a kubeconfig, whatever they hold. */
export interface SharedAccess {
  server: string;
  cluster: object;
  user: object;
}

/** One namespace of an existing cluster. */
export interface Share {
  context: string;
  namespace: string;
  access: SharedAccess;
}

export interface ClusterPlace {
  /** A private folder that exists, for the back end's own files. Its logs go in `logs/`. */
  dir: string;
  /** Eight random hex digits, new for each cluster, to name things outside `dir`. */
  id: string;
  share?: Share;
}

export interface StartRequest extends ClusterPlace {
  pace: Pace;
  /** A disposable cluster must not outlive this process. Any other stays until `remove`. */
  disposable: boolean;
  /** Nor must it outlive this one: the `try` or `test` whose script is starting it. */
  ownerPid?: number;
  report: ReportActivity;
  /** Aborts on Ctrl-C. `start` then rejects promptly, and leaves what `start` or `remove` can deal with. */
  signal?: AbortSignal;
}

export interface Backend<A = Access> {
  /** Why this machine cannot run the back end and what to do about it, or nothing if it can. */
  obstacle(patienceMs?: number): Promise<string | undefined>;
  /** Installs the tools, then creates or revives the cluster. Resolves once a pod could be scheduled and run. */
  start(request: StartRequest): Promise<A>;
  /** Ends everything that `start` began, even if it is dead or half-started. The caller deletes `dir`. */
  remove(place: ClusterPlace): Promise<void>;
  /** Fetches into `logs/` the logs that the cluster keeps elsewhere, as far as it still answers. */
  fetchLogs?(place: ClusterPlace): Promise<void>;
  timing(pace: Pace): Timing;
}
