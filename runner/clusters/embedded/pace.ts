import type { Timing } from '../../../graders/recording/entries.ts';
import type { Pace } from '../backend.ts';

export interface Sampling {
  everyMs: number;
  /** CPU is a rate over this long. A multiple of `everyMs`. */
  windowMs: number;
}

export const sampling: Record<Pace, Sampling> = {
  real: { everyMs: 5000, windowMs: 10_000 },
  // Any shorter, and one request more or less in the window scales lab 06's calm, and the pod that lab 08's probe
  // keeps killing lives long enough to be measured.
  fast: { everyMs: 500, windowMs: 2000 },
};

// A change shows fully after one window and one sample. The rest of `metricLag` is room for a busy machine.
export const timings: Record<Pace, Timing> = {
  real: { sync: 15, metricLag: 20, podStart: 15 },
  fast: { sync: 1, metricLag: 5, podStart: 15 },
};
