import { useState } from 'react';
import { isDone } from '../../../graders/verdict.ts';
import type { AttemptState } from '../../attempt/state.ts';
import { clamp } from '../layout/lines.ts';

export interface StepCursor {
  /** One past the last step is the recap. It is -1 until a resumed attempt knows where it was. */
  index: number;
  /** Where Enter leads from a step that is done. */
  onward: number;
  move(by: number): void;
  goOn(): void;
}

function firstOpen({ steps }: AttemptState, besides?: number): number {
  const index = steps.findIndex(({ verdict }, at) => at !== besides && !isDone(verdict));
  return index < 0 ? steps.length : index;
}

/** Opens at the first step that is not done. After that only the learner moves it. */
export function useStepCursor(state: AttemptState): StepCursor {
  const [place, setPlace] = useState(() => ({ at: firstOpen(state), settled: false }));
  // A resumed attempt learns its verdicts a moment after it opens.
  if (state.resumed && !place.settled) setPlace({ at: firstOpen(state), settled: true });
  const last = state.steps.length - (state.finished ? 0 : 1);
  const index = state.resuming && !place.settled ? -1 : clamp(place.at, 0, last);
  const onward = index < state.steps.length - 1 ? index + 1 : firstOpen(state, index);
  return {
    index,
    onward,
    move: (by) =>
      setPlace(({ at }) => ({ at: index < 0 ? 0 : clamp(Math.min(at, last) + by, 0, last), settled: true })),
    // The recap may be a moment away, while the last pass is being saved.
    goOn: () => setPlace({ at: onward, settled: true }),
  };
}
