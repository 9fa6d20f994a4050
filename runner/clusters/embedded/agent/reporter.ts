import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { V1PodCondition } from '@kubernetes/client-node';
import { hasStatus } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import { messageOf } from '../../../support/errors.ts';
import { isFinished, type PodFacts, statusOf } from './pod-status.ts';

const retry = { firstMs: 200, longestMs: 2000 };

/** Keeps a pod's status in the API up to date, one write at a time, and completes its deletion. */
export class Reporter {
  /** Resolves once everything so far has been written. */
  settled: Promise<void> = Promise.resolve();
  readonly #client: KubeClient;
  readonly #pod: PodFacts;
  #conditions: V1PodCondition[];
  #written = '';
  #queued = false;
  #closed = false;

  constructor(client: KubeClient, pod: PodFacts) {
    this.#client = client;
    this.#pod = pod;
    // Its containers are not running now, whatever the API remembers.
    this.#conditions = (pod.object.status?.conditions ?? []).filter(({ type }) => type !== 'Ready');
  }

  report(): void {
    if (this.#queued) return;
    this.#queued = true;
    this.settled = this.settled.then(async () => {
      await nextTurn();
      this.#queued = false;
      for (let ms = retry.firstMs; !(await this.#write()); ms = Math.min(ms * 2, retry.longestMs)) await sleep(ms);
    });
  }

  close(): void {
    this.#closed = true;
  }

  /** Resolves to false if it is worth trying again. */
  async #write(): Promise<boolean> {
    if (this.#closed) return true;
    const { name, namespace, uid, deletionTimestamp } = this.#pod.object.metadata;
    const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
    const status = statusOf(this.#pod, this.#conditions);
    this.#conditions = status.conditions ?? [];
    const text = JSON.stringify(status);
    const complain = (error: unknown): void => console.error(`Reporting pod ${namespace}/${name}: ${messageOf(error)}`);
    try {
      // The uid keeps both requests off a newer pod of the same name.
      if (text !== this.#written && !isFinished(this.#pod.object.status?.phase)) {
        await this.#client.patch(`${path}/status`, { metadata: { uid }, status }).catch((error) => {
          // A status that is invalid will stay so, and must not hold up the deletion.
          if (!hasStatus(error, 422)) throw error;
          complain(error);
        });
        this.#written = text;
      }
      if (deletionTimestamp && isFinished(status.phase)) {
        await this.#client.delete(path, { gracePeriodSeconds: 0, preconditions: { uid } });
        this.close();
      }
      return true;
    } catch (error) {
      if (hasStatus(error, 404)) return true;
      complain(error);
      return false;
    }
  }
}
