import { mkdir, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { EnvironmentError } from './errors.ts';

const staleMs = 5000;
const updateMs = 1000;
const pollMs = 50;

export interface LockOptions {
  /** The error's message when someone else keeps the lock. */
  busy: string;
  /** By default, just long enough for the lock of a killed process to go stale. */
  waitMs?: number;
  /** Ends the wait early. */
  signal?: AbortSignal;
}

/** A lock that was left before the clock was set back would not go stale until the clock had caught up. */
async function removeIfPostdated(folder: string): Promise<void> {
  const stats = await stat(folder).catch(() => undefined);
  // The library rounds a new lock's time up to the next second.
  if (stats && stats.mtimeMs > Date.now() + 2000) await rm(folder, { recursive: true, force: true });
}

/** Takes a lock between processes on `path`, which need not exist. Resolves to the function that releases it. */
export async function acquireLock(path: string, options: LockOptions): Promise<() => Promise<void>> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const startedAt = performance.now();
  for (;;) {
    options.signal?.throwIfAborted();
    try {
      // A lock looks compromised after the machine has slept, which is no reason to crash.
      const release = await lock(path, { realpath: false, stale: staleMs, update: updateMs, onCompromised: () => {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      const waitedMs = performance.now() - startedAt;
      if (waitedMs > (options.waitMs ?? staleMs + 2000)) throw new EnvironmentError(options.busy);
      // By now a holder that lives has dated its lock anew.
      if (waitedMs > 2 * updateMs) await removeIfPostdated(`${path}.lock`);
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
