import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EnvironmentError, ExplainedError, messageOf } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import { emptyProgress, type Progress, parseProgress } from './format.ts';

export { type AttemptRecord, type LabProgress, labProgress, type Progress } from './format.ts';

const progressFile = (): string => join(homeDir(), 'progress.json');

export function readProgress(): Progress {
  const file = progressFile();
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return emptyProgress();
    throw new EnvironmentError(
      `Cannot read ${file} (${messageOf(error)}). Make it readable, or set SCALELAB_HOME to another folder.`,
      { cause: error },
    );
  }
  return parseProgress(new TextDecoder().decode(bytes), file);
}

/** Applies `change` to what is on disk now, under a lock, so that two processes lose nothing of each other's. */
export async function updateProgress(change: (progress: Progress) => void): Promise<Progress> {
  const [{ writeAtomically }, { withLock }] = await Promise.all([
    import('../support/atomic-write.ts'),
    import('../support/lock.ts'),
  ]);
  const file = progressFile();
  const busy = `Another scalelab keeps ${file} locked. Quit it and try again.`;
  try {
    return await withLock(file, { busy }, async () => {
      const progress = readProgress();
      change(progress);
      await writeAtomically(file, `${JSON.stringify(progress, null, 2)}\n`);
      return progress;
    });
  } catch (error) {
    if (error instanceof ExplainedError || !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new EnvironmentError(
      `Cannot save ${file} (${messageOf(error)}). What was saved before is intact. ` +
        'Free some disk space or make the folder writable, then start scalelab again.',
      { cause: error },
    );
  }
}
