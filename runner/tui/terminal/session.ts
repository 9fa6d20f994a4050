import { render } from 'ink';
import type { ReactNode } from 'react';
import type { Lend } from '../hooks/use-handover.ts';
import { Screen } from './screen.ts';

export interface Session {
  /** Shows a screen until it answers. Resolves to nothing when a signal asks us to quit, and rejects if it crashes. */
  ask<T>(screen: (answer: (value?: T) => void) => ReactNode): Promise<T | undefined>;
  lend: Lend;
  /** Ends any program that has the terminal, and restores it. */
  restore(): Promise<void>;
  /** Stops catching signals. Until then, one cannot cut the saving of an attempt short. */
  release(): void;
}

const signals = ['SIGTERM', 'SIGHUP', 'SIGINT'] as const;

/** Takes over the terminal. */
export function startSession(): Session {
  const quit = new AbortController();
  const quitting = new Promise<undefined>((resolve) => quit.signal.addEventListener('abort', () => resolve(undefined)));
  let lent: Promise<void> | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    if (signal !== 'SIGINT' || !lent) quit.abort();
  };
  for (const signal of signals) process.on(signal, onSignal);
  // Once the terminal has gone, every use of it fails. There is nobody to tell, but the attempt must still be saved.
  for (const stream of [process.stdin, process.stdout]) stream.on('error', () => quit.abort());

  const screen = new Screen(process.stdout);
  // `debug` makes Ink hand over whole frames and leave the painting to us, even where CI is set.
  const options = { debug: true, exitOnCtrlC: false, patchConsole: false };
  const ink = render(null, { ...options, stdout: screen as unknown as NodeJS.WriteStream });
  const crashed = ink.waitUntilExit().then(() => undefined);

  return {
    ask: (element) =>
      Promise.race([quitting, crashed, new Promise<never>((resolve) => ink.rerender(element(resolve as () => void)))]),
    lend(banner, work) {
      lent = screen
        .lend(banner, () => work(quit.signal))
        .finally(() => {
          lent = undefined;
        });
      return lent;
    },
    async restore() {
      quit.abort();
      screen.close();
      ink.unmount();
      await lent?.catch(() => {});
    },
    release() {
      for (const signal of signals) process.off(signal, onSignal);
    },
  };
}
