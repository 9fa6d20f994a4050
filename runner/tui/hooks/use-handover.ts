import { useEffect, useState } from 'react';
import { messageOf } from '../../support/errors.ts';

/** Gives the terminal away, under a line of explanation, until `work` ends. The signal says that we are quitting. */
export type Lend = (banner: string, work: (signal: AbortSignal) => Promise<unknown>) => Promise<void>;

export interface Handover {
  /** While this is set, nothing may read keys. */
  away: boolean;
  start(...task: Parameters<Lend>): void;
}

export function useHandover(lend: Lend, onError: (message: string) => void): Handover {
  const [task, setTask] = useState<Parameters<Lend>>();
  // An effect, so that it runs after Ink has left raw mode.
  useEffect(() => {
    if (!task) return;
    lend(...task)
      .catch((error: unknown) => onError(messageOf(error)))
      .finally(() => setTask(undefined));
  }, [task, lend, onError]);
  return { away: task !== undefined, start: (...next) => setTask((current) => current ?? next) };
}
