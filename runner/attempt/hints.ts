import type { Verdict } from '../../graders/verdict.ts';
import type { StepState } from './state.ts';

const sentence = (clause: string): string =>
  `${clause.replace(/^[a-z]+\b(?![/.-])/, (word) => word.replace(/^./, (first) => first.toUpperCase()))}.`;

/** An environment's fault is never kept from the learner, and neither is that there is only waiting to do. */
const isHidden = ({ step, verdict }: StepState): boolean =>
  step.discreet &&
  (verdict.status === 'failed' || (verdict.status === 'pending' && !verdict.moving && verdict.reason !== 'not-begun'));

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
    seen: 'it does not, yet',
    next: 'find the cause and repair it, or ask for a hint',
  };
}
