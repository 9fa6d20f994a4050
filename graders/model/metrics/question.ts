import type { Tolerance } from '../decision.ts';
import type { MetricSpec, Scale, Situation } from '../situation.ts';

/** What it takes to turn one metric into a proposal. */
export interface Question {
  situation: Situation;
  scale: Scale;
  tolerance: Tolerance;
  metric: MetricSpec;
  /** The metric's place in the spec. */
  index: number;
}

/** Not |1 - ratio| <= 0.1, which float64 makes false for 1.1. */
export function isWithin({ low, high }: Tolerance, ratio: number): boolean {
  return low <= ratio && ratio <= high;
}
