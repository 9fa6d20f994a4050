import { relative } from 'node:path';
import { titleOf } from '../play/proofs.ts';
import type { ProofResult } from '../play/prove.ts';
import { printable } from '../support/printable.ts';
import { detailsOf } from './log.ts';

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);

/** The workflow command that puts a failure on its line of lab.yaml. `root` is the repository's checkout. */
export function annotationOf(result: ProofResult, root: string): string {
  const { proof, stepId } = result;
  const origin = proof.answer ?? proof.lab.steps.find(({ id }) => id === stepId);
  const place = origin ? { file: relative(root, origin.file), line: String(origin.line) } : {};
  const properties = Object.entries({ ...place, title: titleOf(proof) }).map(
    ([key, value]) => `${key}=${escaped(value, /[%\n:,]/g)}`,
  );
  return `::error ${properties.join(',')}::${escaped(detailsOf(result), /[%\n]/g)}`;
}
