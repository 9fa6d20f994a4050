import type { Question } from '../../graders/questions/question.ts';
import type { StepState } from '../attempt/state.ts';

export function verdictLines({ step, verdict }: StepState): string {
  const head = `${verdict.status.padEnd(12)} ${step.id}`;
  if (verdict.status === 'passed') return `${head}: ${verdict.seen} (${step.xp} XP)`;
  if (verdict.status === 'skipped') return `${head}: ${verdict.seen}`;
  const indent = ' '.repeat(13);
  return [head, `expected: ${verdict.expected}`, `seen:     ${verdict.seen}`, `next:     ${verdict.next}`].join(
    `\n${indent}`,
  );
}

export const workingLines = (question: Question | undefined, answer: string): string[] =>
  question?.working?.(answer).map(([label, text]) => `  ${label.padEnd(11)}${text}`) ?? [];

/** Returns a function that prints each step once, when it passes. */
export function passPrinter(print: (line: string) => void): (steps: StepState[]) => void {
  const printed = new Set<string>();
  return (steps) => {
    for (const state of steps) {
      if (state.verdict.status !== 'passed' || printed.has(state.step.id)) continue;
      printed.add(state.step.id);
      print(verdictLines(state));
    }
  };
}
