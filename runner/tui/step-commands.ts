import type { StepState } from '../attempt/state.ts';
import type { Step } from '../course/lab.ts';

/** The command that a step shows. One that only observes shows its first way to look. */
export function mainCommand(step: Step, isSolutionKept: boolean): string | undefined {
  return step.question || isSolutionKept ? undefined : (step.solution ?? step.look[0]);
}

export function retryCommand({ step, verdict }: StepState): string | undefined {
  return verdict.status === 'failed' || verdict.status === 'inconclusive' ? step.retry : undefined;
}
