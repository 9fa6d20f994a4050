import type { Sampling } from '../pace.ts';
import { now } from './clock.ts';
import type { Usage } from './program.ts';

export interface Reading {
  timestamp: Date;
  windowMs: number;
  nanocores: number;
  rssBytes: number;
}

/** Turns a CPU counter into a rate over a sliding window. */
export class Meter {
  /** Nothing until a whole window has been measured. */
  reading: Reading | undefined;
  readonly #read: () => Promise<Usage>;
  readonly #sampling: Sampling;
  readonly #samples: (Usage & { at: number })[] = [];
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(read: () => Promise<Usage>, sampling: Sampling) {
    this.#read = read;
    this.#sampling = sampling;
    void this.#sample();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #sample(): Promise<void> {
    const { everyMs, windowMs } = this.#sampling;
    const last = { ...(await this.#read()), at: performance.now() };
    if (this.#stopped) return;
    const first = this.#samples.push(last) > windowMs / everyMs ? this.#samples.shift() : undefined;
    if (first) {
      const spanMs = last.at - first.at;
      const nanocores = Math.max(0, Math.round(((last.cpuMicros - first.cpuMicros) * 1e6) / spanMs));
      this.reading = { timestamp: now(), windowMs: Math.floor(spanMs), nanocores, rssBytes: last.rssBytes };
    }
    this.#timer = setTimeout(() => this.#sample(), everyMs);
  }
}
