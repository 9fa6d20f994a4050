import { useState } from 'react';
import type { AttemptState } from '../../attempt/state.ts';
import { clamp } from '../layout/lines.ts';

export interface StepCursor {
  /** One past the last step is the recap. */
  index: number;
  /** Where Enter leads from a step that has passed. */
  onward: number;
  move(by: number): void;
}

function firstOpen({ steps }: AttemptState): number {
  const index = steps.findIndex(({ verdict }) => verdict.status !== 'passed');
  return index < 0 ? steps.length : index;
}

/** Opens at the first step that has not passed. After that only the learner moves it. */
export function useStepCursor(state: AttemptState): StepCursor {
  const [chosen, setChosen] = useState(() => firstOpen(state));
  const last = state.steps.length - (state.finished ? 0 : 1);
  const index = clamp(chosen, 0, last);
  return {
    index,
    onward: index < last ? index + 1 : firstOpen(state),
    move: (by) => setChosen((from) => clamp(from + by, 0, last)),
  };
}
