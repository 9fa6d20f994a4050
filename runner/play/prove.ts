import { availableParallelism, totalmem } from 'node:os';
import pLimit from 'p-limit';
import type { StepState } from '../attempt/state.ts';
import type { Proof } from './proofs.ts';
import { type RehearsalOptions, rehearse } from './rehearse.ts';
import { Disproof } from './solutions.ts';

export interface ProofResult {
  proof: Proof;
  status: 'passed' | 'failed' | 'inconclusive';
  message: string;
  seconds: number;
  steps: StepState[];
  /** The folder with the recording and the cluster's logs, unless it passed. */
  evidence?: string;
}

const bytesPerCluster = 2 ** 30;

/** Rehearsals mostly wait, so several embedded clusters share a machine. kind needs it all. */
function concurrency({ backend }: RehearsalOptions): number {
  if (backend !== 'embedded') return 1;
  return Math.max(1, Math.min(availableParallelism() + 1, Math.floor(totalmem() / 2 / bytesPerCluster), 8));
}

/** Plays each proof on a cluster of its own. Resolves to the results in the order given. */
export async function prove(
  proofs: Proof[],
  options: RehearsalOptions,
  onResult: (result: ProofResult) => void,
): Promise<ProofResult[]> {
  const limit = pLimit(concurrency(options));
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  const results = new Map<Proof, ProofResult>();
  const play = async (proof: Proof): Promise<void> => {
    signal.throwIfAborted();
    const result = await playProof(proof, { ...options, signal }).catch((error) => {
      failure.abort(error);
      throw error;
    });
    results.set(proof, result);
    onResult(result);
  };
  // Every cluster must be gone before an error ends the process.
  const isAlone = ({ lab }: Proof): boolean => lab.alone && lab.needsCluster;
  await Promise.allSettled(proofs.filter((proof) => !isAlone(proof)).map((proof) => limit(play, proof)));
  limit.concurrency = 1;
  await Promise.allSettled(proofs.filter(isAlone).map((proof) => limit(play, proof)));
  signal.throwIfAborted();
  return proofs.flatMap((proof) => results.get(proof) ?? []);
}

function playProof(proof: Proof, options: RehearsalOptions): Promise<ProofResult> {
  const startedAt = performance.now();
  return rehearse(proof.lab, { ...options, seed: proof.seed ?? options.seed }, async (rehearsal) => {
    const finish = (status: ProofResult['status'], message: string): ProofResult => {
      const seconds = Math.round((performance.now() - startedAt) / 100) / 10;
      return { proof, status, message, seconds, steps: rehearsal.steps };
    };
    try {
      return finish('passed', await proof.play(rehearsal));
    } catch (error) {
      options.signal.throwIfAborted();
      if (!(error instanceof Disproof)) throw error;
      const result = finish(error.isInconclusive ? 'inconclusive' : 'failed', error.message);
      return { ...result, evidence: await rehearsal.keepEvidence() };
    }
  });
}
