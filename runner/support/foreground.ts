import { constants } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { EnvironmentError } from './errors.ts';
import { refuseOnWindows } from './windows.ts';

export interface Place {
  cwd: string;
  /** Added to this process's variables. */
  env: Record<string, string>;
  /** Hangs the program up. */
  signal?: AbortSignal;
}

const keyboardSignals = ['SIGINT', 'SIGQUIT'] as const;

/** Runs a program that takes over the terminal. Resolves to its exit code. `remedy` ends the error if it cannot start. */
export async function runInForeground(file: string, args: string[], place: Place, remedy: string): Promise<number> {
  refuseOnWindows('Shells and editors');
  // The terminal sends Ctrl-C to this process too, but it is meant for the program.
  const ignore = (): void => {};
  for (const signal of keyboardSignals) process.on(signal, ignore);
  try {
    const result = await execa(file, args, {
      cwd: place.cwd,
      env: place.env,
      cancelSignal: place.signal,
      // Interactive shells ignore SIGTERM.
      killSignal: 'SIGHUP',
      stdio: 'inherit',
      reject: false,
    });
    if (result.signal) return 128 + constants.signals[result.signal];
    if (result.exitCode !== undefined) return result.exitCode;
    throw new EnvironmentError(`Cannot start ${file} (${result.originalMessage}). ${remedy}`);
  } finally {
    // A Ctrl-C that ended the program may still be on its way here: some libraries' exit hooks raise it again.
    await setTimeout(20);
    for (const signal of keyboardSignals) process.off(signal, ignore);
  }
}
