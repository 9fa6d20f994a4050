import { describeVerdict, type Status } from '../../graders/verdict.ts';
import type { Lab, Step } from '../course/lab.ts';
import { xpFor } from '../progress/xp.ts';
import { type ExitCode, exitCodes } from '../support/errors.ts';
import type { StepState } from './state.ts';

/** An attempt as `--json` gives it. */
export interface Outcome {
  lab: string;
  backend: string;
  xp: number;
  steps: { id: string; status: Status; message: string; reason: string }[];
}

/** The lab as this back end can run it, and the steps of it that have passed. */
export function earnings(lab: Lab, states: StepState[]): [Lab, string[]] {
  const stepsWhere = (test: (status: Status) => boolean): Step[] =>
    states.filter(({ verdict }) => test(verdict.status)).map(({ step }) => step);
  const steps = stepsWhere((status) => status !== 'skipped');
  return [{ ...lab, steps }, stepsWhere((status) => status === 'passed').map(({ id }) => id)];
}

export function outcomeOf(lab: Lab, backend: string, states: StepState[]): Outcome {
  const steps = states.map(({ step, verdict }) => ({
    id: step.id,
    status: verdict.status,
    message: describeVerdict(verdict),
    reason: verdict.reason,
  }));
  return { lab: lab.id, backend, xp: xpFor(...earnings(lab, states)), steps };
}

/** A failure outweighs the environment's fault, which outweighs what is merely unfinished. */
export function exitCodeOf(results: { status: Status }[]): ExitCode {
  const has = (wanted: Status): boolean => results.some(({ status }) => status === wanted);
  if (has('inconclusive') && !has('failed')) return exitCodes.environment;
  return has('failed') || has('pending') ? exitCodes.unfinished : exitCodes.passed;
}
