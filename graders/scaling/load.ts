import type { AppReport } from '../recording/entries.ts';

// Pods report once a second. A longer silence than this means that the load has ended.
const quietMs = 3500;
const averagingMs = 5000;
/** More requests in one second than a person makes by hand. */
const busyRate = 5;

/** An unbroken stretch of requests, as the pods that received them tell it. */
export class LoadSpell {
  readonly since: number;
  until: number;
  /** Requests a second, over the last few seconds. */
  rate = 0;
  peakRate = 0;
  #costMs = 0;
  #recentRequests = 0;
  #recent: { t: number; rate: number; source: { reports: number } }[] = [];
  /** How many of those are too old. They go in batches, because shift() copies a long array. */
  #expired = 0;
  readonly #pods = new Map<string, { reports: number; last: string }>();

  constructor(t: number) {
    this.since = t;
    this.until = t;
  }

  add(t: number, pod: string, { served, shed, rate, costMs }: AppReport): void {
    const source = this.#pods.get(pod) ?? { reports: 0, last: '' };
    const line = `${served} ${shed} ${rate}`;
    if (line === source.last) return;
    this.#pods.set(pod, Object.assign(source, { reports: source.reports + 1, last: line }));
    this.until = t;
    this.#costMs = costMs;
    this.#recent.push({ t, rate, source });
    this.#recentRequests += rate;
    for (let oldest = this.#recent[this.#expired]; oldest && t - oldest.t >= averagingMs; ) {
      this.#recentRequests -= oldest.rate;
      oldest.source.reports -= 1;
      this.#expired += 1;
      oldest = this.#recent[this.#expired];
    }
    if (2 * this.#expired > this.#recent.length) [this.#recent, this.#expired] = [this.#recent.slice(this.#expired), 0];
    this.rate = this.#recentRequests / Math.max(source.reports, Math.min(averagingMs, t - this.since) / 1000);
    this.peakRate = Math.max(this.peakRate, this.rate);
  }

  /** The CPU that this many requests a second keep busy. */
  millicoresAt(rate: number): number {
    return rate * this.#costMs;
  }

  /** A request or two is a visit, not load. A fast controller can act before a pod's second report. */
  get isSustained(): boolean {
    return this.until - this.since >= 500 || this.peakRate >= busyRate;
  }

  isOn(now: number): boolean {
    return now - this.until <= quietMs;
  }

  /** Whether requests kept coming after `t`, beyond the reports that were already on their way. */
  outlasts(t: number): boolean {
    return this.until > t + quietMs;
  }
}
