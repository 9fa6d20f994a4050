import { plural } from '../../graders/wording.ts';
import { type Proof, titleOf } from '../play/proofs.ts';
import type { ProofResult } from '../play/prove.ts';

const marks = { passed: 'ok', failed: 'FAILED', inconclusive: 'UNSURE' };

/** What showed the result, and where to look further. */
export function detailsOf({ proof, message, seed, evidence }: ProofResult): string {
  if (!evidence) return message;
  const order = proof.lab.steps.some(({ shuffle }) => shuffle)
    ? `\nThe steps came in the order of --seed ${seed}.`
    : '';
  return `${message}${order}\nThe recording, its report and any logs: ${evidence}`;
}

const isAnswer = ({ step }: Proof): boolean => step?.question !== undefined;

/** Returns a function that prints each result. A lab's answers to questions share one line, unless they fail. */
export function resultPrinter(proofs: Proof[], print: (line: string) => void): (result: ProofResult) => void {
  const answers = new Map<string, { left: number; passed: number }>();
  for (const { lab } of proofs.filter(isAnswer)) {
    answers.set(lab.dir, { left: (answers.get(lab.dir)?.left ?? 0) + 1, passed: 0 });
  }
  return (result) => {
    const { proof, status, seconds } = result;
    const tally = isAnswer(proof) ? answers.get(proof.lab.dir) : undefined;
    if (!tally || status !== 'passed') {
      print(
        `${marks[status].padEnd(6)} ${titleOf(proof)} (${seconds} s)\n${detailsOf(result).replace(/^/gm, '       ')}`,
      );
    }
    if (!tally) return;
    tally.left -= 1;
    tally.passed += Number(status === 'passed');
    if (tally.left > 0 || tally.passed === 0) return;
    print(
      `${marks.passed.padEnd(6)} ${proof.lab.id} judges ${plural(tally.passed, 'answer')} to its questions as it should`,
    );
  };
}
