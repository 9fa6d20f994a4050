import { findLabs } from '../course/course.ts';
import { type Proof, selectProofs, titleOf } from '../play/proofs.ts';
import { playProof } from '../play/prove.ts';
import { rehearsalDefaults } from '../play/rehearse.ts';
import { sweepScratchHomes } from '../play/scratch.ts';
import { detailsOf } from '../results/log.ts';
import { printable } from '../support/printable.ts';
import type { LabProof, ProofOptions } from './proofs.ts';

export async function runnableProofs(reference: string, options: ProofOptions): Promise<LabProof[]> {
  const usual = rehearsalDefaults;
  const {
    backend = usual.backend,
    pace = usual.pace,
    timeoutSeconds = usual.timeoutSeconds,
    seed,
    wrong = true,
  } = options;
  const labs = findLabs(reference);
  await sweepScratchHomes();
  async function run(proof: Proof, signal = new AbortController().signal): Promise<string> {
    const result = await playProof(proof, { backend, pace, timeoutSeconds, seed, signal, report: () => {} });
    const details = printable(detailsOf(result));
    if (result.status === 'passed') return details;
    throw new Error(result.status === 'failed' ? details : `Inconclusive, through no fault of the lab. ${details}`);
  }
  return selectProofs(labs, { backend, wrong }).map((proof) => ({
    name: printable(titleOf(proof)),
    run: (signal) => run(proof, signal),
  }));
}
