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

/** Applies `change` to what is on disk now, and again if another process got in first, so that neither loses anything. */
export async function updateProgress(change: (progress: Progress) => void): Promise<Progress> {
  const [{ rewrite }, { withLock }] = await Promise.all([
    import('../support/rewrite.ts'),
    import('../support/lock.ts'),
  ]);
  const file = progressFile();
  const busy = `Another scalelab keeps ${file} locked. Quit it and try again.`;
  let progress = emptyProgress();
  const revise = (): string => {
    progress = readProgress();
    change(progress);
    return `${JSON.stringify(progress, null, 2)}\n`;
  };
  try {
    for (;;) if (await withLock(file, { busy }, () => rewrite(file, revise))) return progress;
  } catch (error) {
    if (error instanceof ExplainedError || !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new EnvironmentError(
      `Cannot save ${file} (${messageOf(error)}). What was saved before is intact. ` +
        'Free some disk space or make the folder writable, then start scalelab again.',
      { cause: error },
    );
  }
}
