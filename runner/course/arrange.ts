import { createHash } from 'node:crypto';
import type { Lab, Step } from './lab.ts';

/** The lab with each run of shuffled steps in the order that the seed gives. */
export function arrange(lab: Lab, seed: number): Lab {
  const rank = ({ id }: Step): string => createHash('sha256').update(`${seed} ${id}`).digest('hex');
  const runs: Step[][] = [];
  for (const step of lab.steps) {
    const run = runs.at(-1);
    if (step.shuffle && run?.[0]?.shuffle) run.push(step);
    else runs.push([step]);
  }
  const shuffled = (run: Step[]): Step[] => (run.length > 1 ? run.sort((a, b) => (rank(a) < rank(b) ? -1 : 1)) : run);
  return { ...lab, steps: runs.flatMap(shuffled) };
}

/** A seed that puts this step first among those that it is shuffled with, so that it is reached soonest. */
export function seedToReach(lab: Lab, stepId: string): number {
  for (let seed = 1; ; seed += 1) {
    const { steps } = arrange(lab, seed);
    const index = steps.findIndex(({ id }) => id === stepId);
    if (!steps[index]?.shuffle || !steps[index - 1]?.shuffle) return seed;
  }
}
