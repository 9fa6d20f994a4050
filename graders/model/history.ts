export interface Mark {
  time: number;
  replicas: number;
}

/** What the controller remembers of one HPA. */
export interface History {
  /** Raw proposals, before any window, policy or bound. */
  proposals: readonly Mark[];
  /** Pods added and removed by its own rescales. */
  added: readonly Mark[];
  removed: readonly Mark[];
}

/** That of a new HPA or a restarted controller. The first pass seeds it with the current count. */
export const emptyHistory: History = { proposals: [], added: [], removed: [] };

/**
 * Stores a mark over the last one that is older than `seconds`, as the controller does. Other old marks stay, and
 * that shows: a longer policy in the other direction, or a window that is made longer, still sees them.
 */
export function remember(marks: readonly Mark[], mark: Mark, seconds: number): Mark[] {
  // A real pass takes time, so even the seed of this very pass is older than a window of 0.
  const stale = marks.findLastIndex(({ time }) => mark.time - time > seconds || seconds === 0);
  return stale < 0 ? [...marks, mark] : marks.with(stale, mark);
}
