import { isDone, type Verdict } from '../../graders/verdict.ts';
import type { Lab, Step } from '../course/lab.ts';
import type { StepState } from './state.ts';

export const sentence = (clause: string): string =>
  `${clause.replace(/^[a-z]+\b(?![/.-])/, (word) => word.replace(/^./, (first) => first.toUpperCase()))}.`;

/** An environment's fault is never kept from the learner, and neither is that there is only waiting to do. */
export const isHidden = ({ step, verdict }: StepState): boolean =>
  step.discreet &&
  (verdict.status === 'failed' || (verdict.status === 'pending' && !verdict.moving && verdict.reason !== 'not-begun'));

/** The step whose diagnosis an explanation of the HPA would give away now. */
export const openCase = (steps: StepState[]): Step | undefined =>
  steps.find(({ step, verdict }) => step.discreet && !isDone(verdict) && verdict.reason !== 'not-begun')?.step;

/** Whether a step's solution is shown only on request. */
export const keepsSolution = (lab: Lab, step: Step): boolean =>
  step.solution !== undefined && step.question?.kind !== 'reading' && Boolean(lab.challenge || step.discreet);

/** The hints that fit the cluster's state now, gentlest first. A discreet step's diagnosis comes last. */
export function hintsFor(state: StepState): string[] {
  const { step, verdict } = state;
  if (!('next' in verdict)) return [];
  const written = step.hints
    .filter(({ when }) => when.length === 0 || when.includes(verdict.reason))
    .map(({ say }) => say);
  return isHidden(state) ? [...written, sentence(verdict.seen), sentence(verdict.next)] : written;
}

/** The verdict as a learner is shown it. */
export function shownVerdict(state: StepState): Verdict {
  const { verdict } = state;
  if (!isHidden(state) || !('next' in verdict)) return verdict;
  return {
    ...verdict,
    status: 'pending',
    reason: 'unrepaired',
    seen: 'it does not, yet',
    next: 'find the cause and repair it, or ask for a hint',
  };
}

/** The steps as a learner is shown them. None has failed before its turn, and no discreet one's id names its fault. */
export function shownSteps(steps: StepState[]): StepState[] {
  const turn = steps.findIndex(({ verdict }) => !isDone(verdict));
  const cases = steps.filter(({ step }) => step.discreet);
  return steps.map((state, index) => {
    const verdict = shownVerdict(state);
    if (isDone(verdict)) return state;
    const isAhead = index > turn && state.answer === undefined;
    return {
      ...state,
      step: state.step.discreet ? { ...state.step, id: `case-${cases.indexOf(state) + 1}` } : state.step,
      verdict: isAhead ? { ...verdict, status: 'pending' } : verdict,
    };
  });
}
