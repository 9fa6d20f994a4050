import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry, Observation } from '../../graders/recording/entries.ts';
import type { KubeClient } from '../kube/client.ts';
import { KindWatch } from './kind-watch.ts';
import { pollMetrics } from './metrics.ts';
import { ReportFollower } from './report-follower.ts';

export interface RecorderOptions {
  /** A lab with no cluster records only answers. */
  client?: KubeClient;
  namespace: string;
  kinds: string[];
  /** A whole class may be polling a shared cluster, so it is asked less often, and only about the namespace. */
  isShared?: boolean;
  /** Set to carry on an earlier recording from this `t`, after a gap. */
  resumeAt?: number;
  onEntry(entry: Entry): void;
}

const beatMs = 1000;
const beatsPerSharedPoll = 10;
/** With a beat every second, a longer silence means that this process or the whole machine stood still. */
const stallMs = 5000;
/** Only the end of a watch proves that it was alive. Silence must show before the cluster's shortest deadline is over. */
const watchLives = { own: 5, shared: 20 };
const catchUpMs = 5000;

/** Turns what a cluster does into entries, and marks every interval that it did not see. */
export class Recorder {
  readonly #options: RecorderOptions;
  readonly #origin: number;
  #beat: NodeJS.Timeout | undefined;
  #last = { steady: performance.now(), wall: Date.now() };
  #sight = new AbortController();
  #watches: KindWatch[] = [];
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
    let beats = 0;
    this.#beat = setInterval(() => {
      this.#emit({ type: 'tick' }, this.#sight.signal);
      if (!this.#options.isShared || ++beats % beatsPerSharedPoll === 0) void this.#pollMetrics();
    }, beatMs);
    if (resumeAt !== undefined) this.#write({ type: 'gap', kinds, reason: 'scalelab was closed' });
  }

  /** Resolves once what has already happened in the cluster is in the recording, or the cluster is out of sight. */
  async catchUp(): Promise<void> {
    const giveUpAt = performance.now() + catchUpMs;
    const reach = async (watch: KindWatch): Promise<void> => {
      while (performance.now() < giveUpAt && !(await watch.isCurrent().catch(() => true))) await sleep(25);
    };
    await Promise.all([...this.#watches.map(reach), Promise.resolve(this.#poll).then(() => this.#pollMetrics())]);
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
    const relay = (observation: Observation): void => {
      emit(observation);
      reports.observe(observation);
    };
    const watchSeconds = watchLives[this.#options.isShared ? 'shared' : 'own'];
    const options = { client, namespace, emit: relay, signal, watchSeconds };
    this.#watches = kinds.map((kind) => new KindWatch({ ...options, kind }));
    void this.#pollMetrics();
  }

  async #pollMetrics(): Promise<void> {
    const { client, namespace } = this.#options;
    const { signal } = this.#sight;
    if (!client) return;
    this.#poll ??= pollMetrics(client, namespace, this.#options.isShared).then((observation) => {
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
