import { availableParallelism, totalmem } from 'node:os';
import pLimit from 'p-limit';
import { SetUpError } from '../attempt/set-up-error.ts';
import type { StepState } from '../attempt/state.ts';
import { keepEvidence } from './evidence.ts';
import type { Proof } from './proofs.ts';
import type { Rehearsal } from './rehearsal.ts';
import { type RehearsalOptions, rehearse } from './rehearse.ts';
import { isAlone, longestFirst } from './schedule.ts';
import { Disproof } from './solutions.ts';

export interface ProofResult {
  proof: Proof;
  status: 'passed' | 'failed' | 'inconclusive';
  message: string;
  seconds: number;
  seed: number;
  steps: StepState[];
  /** The step at which it went wrong, unless it passed. */
  stepId?: string;
  /** The folder with the recording, its report and the cluster's logs, unless it passed. */
  evidence?: string;
}

const bytesPerCluster = 2 ** 30;

/** Rehearsals mostly wait, so several embedded clusters share a machine. kind needs it all. */
function usualJobs({ backend }: RehearsalOptions): number {
  if (backend !== 'embedded') return 1;
  return Math.max(1, Math.min(availableParallelism() + 1, Math.floor(totalmem() / 2 / bytesPerCluster), 8));
}

/** Plays each proof on a cluster of its own, `jobs` at a time. Resolves to the results in the order given. */
export async function prove(
  proofs: Proof[],
  options: RehearsalOptions & { jobs?: number },
  onResult: (result: ProofResult) => void,
): Promise<ProofResult[]> {
  const jobs = options.jobs ?? usualJobs(options);
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  const results = new Map<Proof, ProofResult>();
  const play = async (proof: Proof): Promise<void> => {
    if (signal.aborted) return;
    try {
      const result = await playProof(proof, { ...options, signal });
      results.set(proof, result);
      onResult(result);
    } catch (error) {
      // Every cluster must be gone before an error ends the process.
      failure.abort(error);
    }
  };
  const playAll = (atOnce: number, isChosen: (proof: Proof) => boolean): Promise<unknown> =>
    pLimit(atOnce).map(longestFirst(proofs.filter(isChosen)), play);
  // Answers to questions take no time, so their mistakes show first.
  await playAll(jobs, ({ lab }) => !lab.needsCluster);
  // On a shared cluster, every proof has the same namespace.
  await playAll(options.share ? 1 : jobs, (proof) => proof.lab.needsCluster && !isAlone(proof));
  await playAll(1, isAlone);
  signal.throwIfAborted();
  return proofs.flatMap((proof) => results.get(proof) ?? []);
}

export function playProof(proof: Proof, options: RehearsalOptions): Promise<ProofResult> {
  const startedAt = performance.now();
  const seed = options.seed ?? proof.seed ?? 1;
  const finish = ({ steps }: Rehearsal, status: ProofResult['status'], message: string): ProofResult => {
    const seconds = Math.round((performance.now() - startedAt) / 100) / 10;
    return { proof, status, message, seconds, seed, steps };
  };
  return rehearse(
    proof.lab,
    { ...options, seed },
    async (rehearsal) => finish(rehearsal, 'passed', await proof.play(rehearsal)),
    async (thrown, rehearsal) => {
      options.signal.throwIfAborted();
      const error = thrown instanceof SetUpError ? new Disproof(thrown.stepId, thrown.finding) : thrown;
      if (!(error instanceof Disproof)) throw error;
      const result = finish(rehearsal, error.isInconclusive ? 'inconclusive' : 'failed', error.message);
      return { ...result, stepId: error.stepId, evidence: await keepEvidence(rehearsal) };
    },
  );
}
