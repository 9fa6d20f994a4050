import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError, ExplainedError, messageOf } from '../support/errors.ts';
import { withLock } from '../support/lock.ts';
import { toolsDir } from './catalog.ts';

/** An install in progress. */
export interface Job {
  /** A scratch folder on the cache's own file system. */
  staging: string;
  report: ReportActivity;
  signal?: AbortSignal;
}

const longestInstallMs = 30 * 60_000;
const busy = 'Another scalelab is still installing the tools. Let it finish or stop it, then try again.';

const stagingRoot = (): string => join(toolsDir(), 'staging');

// A killed install's micromamba may still be writing there, in which case the next sweep finishes the job.
const clear = (): Promise<void> => rm(stagingRoot(), { recursive: true, force: true }).catch(() => {});

/** Runs `work` with a scratch folder, one process at a time. */
export async function withStaging(
  report: ReportActivity,
  signal: AbortSignal | undefined,
  work: (staging: string) => Promise<void>,
): Promise<void> {
  if (existsSync(stagingRoot())) report({ label: 'Waiting for another install of the tools' });
  try {
    await withLock(stagingRoot(), { busy, waitMs: longestInstallMs, signal }, async () => {
      await clear();
      await mkdir(stagingRoot(), { recursive: true });
      await work(await mkdtemp(join(stagingRoot(), 'install-'))).finally(clear);
    });
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ExplainedError) throw error;
    throw new EnvironmentError(
      `The tools could not be installed in ${toolsDir()}: ${messageOf(error)}\n` +
        'Check that the folder is writable and has 1 GB free, then try again.',
      { cause: error },
    );
  }
}

/** Removes what a killed install left, unless an install is running. */
export async function sweepStaging(): Promise<void> {
  if (existsSync(stagingRoot())) await withLock(stagingRoot(), { busy, waitMs: 0 }, clear).catch(() => {});
}

/** Moves staged programs from `bin` to the folder `target`, which appears whole or not at all. */
export async function publish(bin: string, programs: readonly string[], target: string): Promise<void> {
  const draft = await mkdtemp(`${bin}-`);
  for (const program of programs) {
    await rename(join(bin, program), join(draft, program));
    // Otherwise a power cut could keep the rename and lose the contents.
    const file = await open(join(draft, program));
    await file.sync().finally(() => file.close());
  }
  // It exists only if some of its programs were deleted.
  await rm(target, { recursive: true, force: true });
  await rename(draft, target);
}
