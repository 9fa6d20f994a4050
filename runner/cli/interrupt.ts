import { setMaxListeners } from 'node:events';

/** Aborts on Ctrl-C, SIGTERM or a closed terminal, so that a command can clean up. The same signal again ends it at once. */
export function interruptSignal(until?: AbortSignal): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // npm passes on a Ctrl-C that the terminal has delivered already, so only a later one counts as a second.
    const stop = (): void => {
      controller.abort();
      setTimeout(() => process.off(name, stop), 1000).unref();
    };
    process.on(name, stop);
    until?.addEventListener('abort', () => process.off(name, stop));
  }
  return controller.signal;
}
