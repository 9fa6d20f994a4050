import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { EnvironmentError } from './errors.ts';

const staleMs = 5000;
const pollMs = 50;

export interface LockOptions {
  /** The error's message when someone else keeps the lock. */
  busy: string;
  /** By default, just long enough for the lock of a killed process to go stale. */
  waitMs?: number;
  /** Ends the wait early. */
  signal?: AbortSignal;
}

/** Takes a lock between processes on `path`, which need not exist. Resolves to the function that releases it. */
export async function acquireLock(path: string, options: LockOptions): Promise<() => Promise<void>> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const giveUpAt = performance.now() + (options.waitMs ?? staleMs + 2000);
  for (;;) {
    options.signal?.throwIfAborted();
    try {
      // A lock looks compromised after the machine has slept, which is no reason to crash.
      const release = await lock(path, { realpath: false, stale: staleMs, update: 1000, onCompromised: () => {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      if (performance.now() > giveUpAt) throw new EnvironmentError(options.busy);
      await new Promise((resolve) => setTimeout(resolve, pollMs));
    }
  }
}

export async function withLock<T>(path: string, options: LockOptions, work: () => Promise<T>): Promise<T> {
  const release = await acquireLock(path, options);
  try {
    return await work();
  } finally {
    await release();
  }
}
