import { useState } from 'react';
import { hintsFor, keepsSolution, openCase } from '../../attempt/hints.ts';
import type { StepState } from '../../attempt/state.ts';
import type { Lab } from '../../course/lab.ts';

/** What the learner has asked to be told, and what is still kept back. */
export interface Spoilers {
  /** Those that were asked for and still fit the cluster's state. */
  hints: string[];
  /** What the hint key gives next. */
  next?: 'hint' | 'solution';
  solution: 'open' | 'kept' | 'revealed';
  /** The HPA's working would give a diagnosis away. */
  isWhyKept: boolean;
  reveal(what: 'hint' | 'solution' | 'why'): void;
}

export function useSpoilers(lab: Lab, steps: StepState[], current: StepState | undefined): Spoilers {
  const [revealed, setRevealed] = useState<string[]>([]);
  const hintKey = (text?: string): string => `hint ${current?.step.id} ${text}`;
  const all = current ? hintsFor(current) : [];
  const unseen = all.find((text) => !revealed.includes(hintKey(text)));
  const mystery = openCase(steps);
  const keys = { hint: hintKey(unseen), solution: `solution ${current?.step.id}`, why: `why ${mystery?.id}` };
  const isKept = current !== undefined && keepsSolution(lab, current.step);
  const solution = !isKept ? 'open' : revealed.includes(keys.solution) ? 'revealed' : 'kept';
  return {
    hints: all.filter((text) => revealed.includes(hintKey(text))),
    next: unseen !== undefined ? 'hint' : solution === 'kept' ? 'solution' : undefined,
    solution,
    isWhyKept: mystery !== undefined && !revealed.includes(keys.why),
    reveal: (what) => setRevealed((before) => [...before, keys[what]]),
  };
}
