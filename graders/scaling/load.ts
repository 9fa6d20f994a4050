import type { AppReport } from '../recording/entries.ts';

// Pods report once a second. A longer silence than this means that the load has ended.
const quietMs = 3500;
const averagingMs = 5000;

/** An unbroken stretch of requests, as the pods that received them tell it. */
export class LoadSpell {
  readonly since: number;
  until: number;
  #costMs = 0;
  #recent: { t: number; pod: string; rate: number }[] = [];
  #peakRate = 0;

  constructor(t: number) {
    this.since = t;
    this.until = t;
  }

  add(t: number, pod: string, { rate, costMs }: AppReport): void {
    this.until = t;
    this.#costMs = costMs;
    this.#recent.push({ t, pod, rate });
    while (t - (this.#recent[0]?.t ?? t) >= averagingMs) this.#recent.shift();
    this.#peakRate = Math.max(this.#peakRate, this.rate);
  }

  /** Requests a second, over the last few seconds. */
  get rate(): number {
    const reportsPerPod = new Map<string, number>();
    let requests = 0;
    for (const { pod, rate } of this.#recent) {
      reportsPerPod.set(pod, (reportsPerPod.get(pod) ?? 0) + 1);
      requests += rate;
    }
    const elapsedSeconds = Math.min(averagingMs, this.until - this.since) / 1000;
    return requests / Math.max(1, elapsedSeconds, ...reportsPerPod.values());
  }

  get peakRate(): number {
    return this.#peakRate;
  }

  /** The CPU that this many requests a second keep busy. */
  millicoresAt(rate: number): number {
    return rate * this.#costMs;
  }

  /** A request or two is a visit, not load. */
  get isSustained(): boolean {
    return this.until - this.since >= 500;
  }

  isOn(now: number): boolean {
    return now - this.until <= quietMs;
  }

  /** Whether requests kept coming after `t`, beyond the reports that were already on their way. */
  outlasts(t: number): boolean {
    return this.until > t + quietMs;
  }
}
