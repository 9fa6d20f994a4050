import { useStdout } from 'ink';
import { useCallback, useSyncExternalStore } from 'react';
import type { Size } from '../layout/lines.ts';

export const smallest = { columns: 60, rows: 18 };

/** The size of a frame, which stays one row short of the terminal so that nothing can scroll it. */
export function useSize(): Size & { tooSmall: boolean } {
  const { stdout } = useStdout();
  const subscribe = useCallback(
    (listener: () => void) => {
      stdout.on('resize', listener);
      return () => stdout.off('resize', listener);
    },
    [stdout],
  );
  const columns = useSyncExternalStore(subscribe, () => stdout.columns);
  const rows = useSyncExternalStore(subscribe, () => stdout.rows);
  return {
    width: Math.max(columns, smallest.columns),
    height: Math.max(rows, smallest.rows) - 1,
    tooSmall: columns < smallest.columns || rows < smallest.rows,
  };
}
