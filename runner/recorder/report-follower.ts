import { setTimeout as sleep } from 'node:timers/promises';
import type { Observation } from '../../graders/recording/entries.ts';
import type { KubeObject, Pod } from '../../graders/recording/objects.ts';
import { runsWorkload } from '../clusters/existing/adapt.ts';
import type { KubeClient } from '../kube/client.ts';
import { followLog, parseReport } from '../kube/reports.ts';
import { redacted } from './redact.ts';

/** Each followed log holds a connection. More pods than this do not fit on a laptop anyway. */
const mostFollowed = 100;
const reconnectMs = 500;

/** Follows the logs of running workload containers, which is how the load that really arrives becomes known. */
export class ReportFollower {
  readonly #client: KubeClient;
  readonly #emit: (observation: Observation) => void;
  readonly #signal: AbortSignal;
  /** The pods that are still running, by uid. */
  readonly #running = new Set<string | undefined>();

  constructor(client: KubeClient, emit: (observation: Observation) => void, signal: AbortSignal) {
    this.#client = client;
    this.#emit = emit;
    this.#signal = signal;
  }

  observe(seen: Observation): void {
    if (seen.type === 'list' && seen.kind === 'Pod') this.#seeOnly(seen.objects as Pod[]);
    else if (seen.type === 'put' && (seen.kind ?? seen.object.kind) === 'Pod') this.#see(seen.object as Pod);
    else if (seen.type === 'delete') this.#forget(seen.object);
  }

  #see(pod: Pod): void {
    const { uid, deletionTimestamp } = pod.metadata;
    if (pod.status?.phase !== 'Running' || deletionTimestamp) this.#forget(pod);
    else if (!this.#running.has(uid) && this.#running.size < mostFollowed) {
      this.#running.add(uid);
      for (const { name } of pod.spec.containers.filter(runsWorkload)) void this.#follow(pod, name);
    }
  }

  #forget(object: KubeObject): void {
    this.#running.delete(object.metadata.uid);
  }

  #seeOnly(pods: Pod[]): void {
    const present = new Set(pods.map((pod) => pod.metadata.uid));
    for (const uid of this.#running) if (!present.has(uid)) this.#running.delete(uid);
    for (const pod of pods) this.#see(pod);
  }

  async #follow({ metadata: { name: pod, namespace = '', uid } }: Pod, container: string): Promise<void> {
    // A new connection repeats the last lines, and totals make every other line unique.
    let recent: string[] = [];
    while (this.#running.has(uid) && !this.#signal.aborted) {
      try {
        for await (const line of await followLog(this.#client, { namespace, pod, container }, this.#signal)) {
          const report = recent.includes(line) ? undefined : parseReport(line);
          recent = [...recent.slice(-5), line];
          if (report) this.#emit({ type: 'report', pod, report: redacted(report) });
        }
      } catch {
        // The container is restarting or the API server is away, and the watches record both.
      }
      await sleep(reconnectMs, undefined, { ref: false });
    }
  }
}
