import { setImmediate } from 'node:timers/promises';
import { render } from 'ink-testing-library';
import type { ReactElement } from 'react';
import { paint } from '../../runner/tui/layout/paint.ts';

export const keys = {
  enter: '\r',
  up: '\u001B[A',
  down: '\u001B[B',
  right: '\u001B[C',
  left: '\u001B[D',
  end: '\u001B[F',
  escape: '\u001B',
  ctrlC: '\u0003',
};

/** Lets React and Ink finish what is queued. */
export async function settle() {
  for (let turn = 0; turn < 5; turn++) await setImmediate();
}

/** Renders without colour, on a terminal of the given size. */
export async function mount(element: ReactElement, columns = 80, rows = 24) {
  paint.level = 0;
  const view = render(null as unknown as ReactElement);
  Object.defineProperties(view.stdout, { columns: { value: columns }, rows: { value: rows } });
  view.rerender(element);
  await settle();
  return {
    frames: view.frames,
    unmount: view.unmount,
    text: () => view.lastFrame() ?? '',
    async press(...inputs: string[]) {
      for (const input of inputs) {
        view.stdin.write(input);
        await settle();
      }
    },
  };
}
