import type { Vitals } from '../../../graders/vitals.ts';

const mostSamples = 1500;
const peaks = ['cpu', 'cpuTarget', 'desired', 'max', 'load'] as const;

/** Two samples as one that hides no extreme: the peak of each figure, and the fewest Ready pods. */
function merged(a: Vitals, b: Vitals): Vitals {
  const pick = (choose: typeof Math.max, x?: number, y?: number): number | undefined =>
    x === undefined || y === undefined ? (x ?? y) : choose(x, y);
  const both: Vitals = { t: a.t, ready: pick(Math.min, a.ready, b.ready) };
  for (const key of peaks) both[key] = pick(Math.max, a[key], b[key]);
  return both;
}

/** A workload's figures over any length of time, in bounded memory: the longer it gets, the coarser. */
export class Series {
  samples: Vitals[] = [];
  #bucketMs = 50;

  add(sample: Vitals): void {
    const last = this.samples.at(-1);
    const bucketOf = ({ t }: Vitals): number => Math.floor(t / this.#bucketMs);
    if (last && bucketOf(last) === bucketOf(sample)) this.samples[this.samples.length - 1] = merged(last, sample);
    else this.samples.push(sample);
    if (this.samples.length <= mostSamples) return;
    const finer = this.samples;
    this.samples = [];
    this.#bucketMs *= 2;
    for (const earlier of finer) this.add(earlier);
  }
}
