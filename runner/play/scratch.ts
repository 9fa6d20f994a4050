import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { takeDown } from '../clusters/lifecycle.ts';
import { ownerOf, scratchFolder, scratchPrefix } from '../clusters/record.ts';
import { isRunning } from '../support/is-running.ts';
import { homeDir } from '../support/paths.ts';

const scratchRoot = (): string => join(homeDir(), scratchFolder);

/** A home for one rehearsal. Its name holds our process id, so that a later run can tell if it was left behind. */
export async function createScratchHome(): Promise<string> {
  await mkdir(scratchRoot(), { recursive: true, mode: 0o700 });
  return mkdtemp(join(scratchRoot(), scratchPrefix));
}

export async function removeScratchHome(home: string): Promise<void> {
  await takeDown(home);
  await rm(home, { recursive: true, force: true });
}

/** Removes what killed runs left. One that cannot be removed now, say with Docker stopped, waits for the next run. */
export async function sweepScratchHomes(): Promise<void> {
  const names = await readdir(scratchRoot()).catch(() => []);
  const isAbandoned = (home: string): boolean => {
    const owner = ownerOf(home);
    return owner !== undefined && !isRunning(owner);
  };
  const homes = names.map((name) => join(scratchRoot(), name));
  await Promise.allSettled(homes.filter(isAbandoned).map(removeScratchHome));
}
