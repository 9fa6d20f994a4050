import { arrange } from '../course/arrange.ts';
import { type Proof, titleOf } from './proofs.ts';

export interface Shard {
  /** From 1 to `count`. */
  index: number;
  count: number;
}

export const isAlone = ({ lab }: Proof): boolean => lab.alone && lab.needsCluster;

/** Roughly the seconds for which a proof holds a place. It comes from the lab alone, so that every machine agrees. */
export function weightOf(proof: Proof): number {
  const { lab, step, seed = 1 } = proof;
  if (!lab.needsCluster) return 0.1;
  const steps = arrange(lab, seed).steps.filter(({ question }) => !question);
  const share = step ? (steps.findIndex(({ id }) => id === step.id) + 1) / steps.length : 1;
  // A script takes about 4 s for each minute of a learner's. A proof that runs alone keeps two others waiting.
  return (10 + 4 * lab.minutes * share) * (isAlone(proof) ? 3 : 1);
}

/** So that no long proof is left to run by itself at the end. The order does not depend on the order given. */
export function longestFirst(proofs: Proof[]): Proof[] {
  return proofs
    .map((proof) => ({ proof, weight: weightOf(proof), title: titleOf(proof) }))
    .sort((a, b) => b.weight - a.weight || Number(a.title > b.title) - Number(a.title < b.title))
    .map(({ proof }) => proof);
}

/** Deals each proof, longest first, to the shard that has least so far. Returns one shard's, in the order given. */
export function shardOf(proofs: Proof[], { index, count }: Shard): Proof[] {
  const loads = new Array<number>(count).fill(0);
  const chosen = new Set<Proof>();
  for (const proof of longestFirst(proofs)) {
    const least = Math.min(...loads);
    const lightest = loads.indexOf(least);
    loads[lightest] = least + weightOf(proof);
    if (lightest === index - 1) chosen.add(proof);
  }
  return proofs.filter((proof) => chosen.has(proof));
}
