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
  const [place, setPlace] = useState(() => ({ at: firstOpen(state), settled: false }));
  // A resumed attempt learns its verdicts a moment after it opens.
  if (state.resumed && !place.settled) setPlace({ at: firstOpen(state), settled: true });
  const last = state.steps.length - (state.finished ? 0 : 1);
  const index = clamp(place.at, 0, last);
  return {
    index,
    onward: index < last ? index + 1 : firstOpen(state),
    move: (by) => setPlace(({ at }) => ({ at: clamp(at + by, 0, last), settled: true })),
  };
}
