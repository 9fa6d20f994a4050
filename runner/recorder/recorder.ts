import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry, Observation } from '../../graders/recording/entries.ts';
import type { KubeObject, Pod } from '../../graders/recording/objects.ts';
import type { KubeClient } from '../kube/client.ts';
import { Mirror, type MirrorHandlers } from '../kube/mirror.ts';
import { pollMetrics } from './metrics.ts';
import { ReportFollower } from './report-follower.ts';
import { collectionPath, trimmed } from './resources.ts';

export interface RecorderOptions {
  /** A lab with no cluster records only answers. */
  client?: KubeClient;
  namespace: string;
  kinds: string[];
  /** Set to carry on an earlier recording from this `t`, after a gap. */
  resumeAt?: number;
  onEntry(entry: Entry): void;
}

const beatMs = 1000;
/** With a beat every second, a longer silence means that this process or the whole machine stood still. */
const stallMs = 5000;
const catchUpMs = 5000;

/** Turns what a cluster does into entries, and marks every interval that it did not see. */
export class Recorder {
  readonly #options: RecorderOptions;
  readonly #origin: number;
  #beat: NodeJS.Timeout | undefined;
  #last = { steady: performance.now(), wall: Date.now() };
  #sight = new AbortController();
  #mirrors: Mirror<KubeObject>[] = [];
  #poll: Promise<void> | undefined;
  #lastMetrics = '';

  constructor(options: RecorderOptions) {
    this.#options = options;
    this.#origin = performance.now() - (options.resumeAt ?? 0);
  }

  start(): void {
    const { client, resumeAt, kinds } = this.#options;
    if (!client) return;
    this.#observe();
    this.#beat = setInterval(() => {
      this.#emit({ type: 'tick' }, this.#sight.signal);
      void this.#pollMetrics();
    }, beatMs);
    if (resumeAt !== undefined) this.#write({ type: 'gap', kinds, reason: 'scalelab was closed' });
  }

  /** Resolves once what has already happened in the cluster is in the recording, or the cluster is out of sight. */
  async catchUp(): Promise<void> {
    const giveUpAt = performance.now() + catchUpMs;
    const reach = async (mirror: Mirror<KubeObject>): Promise<void> => {
      while (performance.now() < giveUpAt && !(await mirror.isCurrent().catch(() => true))) await sleep(25);
    };
    await Promise.all([...this.#mirrors.map(reach), Promise.resolve(this.#poll).then(() => this.#pollMetrics())]);
  }

  /** Records something that happened outside the cluster. */
  note(observation: Observation): void {
    if (this.#options.client) this.#noticeStall();
    this.#write(observation);
  }

  stop(): void {
    clearInterval(this.#beat);
    this.#sight.abort();
  }

  #observe(): void {
    const { client, namespace, kinds } = this.#options;
    const { signal } = this.#sight;
    if (!client) return;
    setMaxListeners(0, signal);
    const emit = (observation: Observation): void => this.#emit(observation, signal);
    const reports = new ReportFollower(client, emit, signal);
    const handlers = (kind: string): MirrorHandlers<KubeObject> => ({
      listed(objects) {
        emit({ type: 'list', kind, objects: objects.map(trimmed) });
        if (kind === 'Pod') reports.seeOnly(objects as Pod[]);
      },
      changed(object) {
        emit({ type: 'put', object: trimmed(object) });
        if (kind === 'Pod') reports.see(object as Pod);
      },
      deleted(object) {
        emit({ type: 'delete', object: trimmed(object) });
        reports.forget(object);
      },
      lost: (reason) => emit({ type: 'gap', kinds: [kind], reason }),
    });
    this.#mirrors = kinds.map(
      (kind) => new Mirror(client, collectionPath(kind, namespace), handlers(kind), { signal }),
    );
    void this.#pollMetrics();
  }

  async #pollMetrics(): Promise<void> {
    const { client, namespace } = this.#options;
    const { signal } = this.#sight;
    if (!client) return;
    this.#poll ??= pollMetrics(client, namespace).then((observation) => {
      this.#poll = undefined;
      const text = JSON.stringify(observation);
      if (text !== this.#lastMetrics) this.#emit(observation, signal);
      if (!signal.aborted) this.#lastMetrics = text;
    });
    return this.#poll;
  }

  #emit(observation: Observation, from: AbortSignal): void {
    if (!from.aborted) this.#noticeStall();
    if (!from.aborted) this.#write(observation);
  }

  #noticeStall(): void {
    // The steady clock stands still while a laptop sleeps, and the wall clock does not.
    if (Math.max(performance.now() - this.#last.steady, Date.now() - this.#last.wall) <= stallMs) return;
    // What the old connections deliver now would carry the wrong time.
    this.#sight.abort();
    this.#sight = new AbortController();
    this.#observe();
    this.#write({ type: 'gap', kinds: this.#options.kinds, reason: 'the machine stood still or its clock jumped' });
  }

  #write(observation: Observation): void {
    this.#last = { steady: performance.now(), wall: Date.now() };
    this.#options.onEntry({ t: Math.round(this.#last.steady - this.#origin), ...observation });
  }
}
