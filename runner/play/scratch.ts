import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { takeDown } from '../clusters/lifecycle.ts';
import { homeDir } from '../support/paths.ts';

const scratchRoot = (): string => join(homeDir(), 'scratch');

/** A home for one rehearsal. Its name starts with our process id, so that a later run can tell if it was left behind. */
export async function createScratchHome(): Promise<string> {
  await mkdir(scratchRoot(), { recursive: true, mode: 0o700 });
  return mkdtemp(join(scratchRoot(), `${process.pid}-`));
}

export async function removeScratchHome(home: string): Promise<void> {
  await takeDown(home);
  await rm(home, { recursive: true, force: true });
}

/** Removes what killed runs left. One that cannot be removed now, say with Docker stopped, waits for the next run. */
export async function sweepScratchHomes(): Promise<void> {
  const names = await readdir(scratchRoot()).catch(() => []);
  const abandoned = names.filter((name) => !isRunning(Number.parseInt(name, 10)));
  await Promise.allSettled(abandoned.map((name) => removeScratchHome(join(scratchRoot(), name))));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
