import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeAtomically } from './atomic-write.ts';

const draftMark = '.tmp-';

function removeOtherDrafts(own: string): void {
  const [dir, name] = [dirname(own), basename(own)];
  const start = name.slice(0, name.lastIndexOf(draftMark) + draftMark.length);
  for (const other of readdirSync(dir)) {
    if (other.startsWith(start) && other !== name) rmSync(join(dir, other), { force: true });
  }
}

/**
 * Replaces a file with what `revise` makes of it. Resolves to false, with nothing written, if its draft was removed.
 * A suspended process loses its lock unawares. So each writer opens its draft, removes every other, and only then
 * reads: one that is overtaken has no draft left to put in place.
 */
export async function rewrite(path: string, revise: () => string): Promise<boolean> {
  let text = '';
  let ownDraft: string | undefined;
  async function* content(): AsyncGenerator<string> {
    yield text;
  }
  const tmpCreated = (draft: string): void => {
    ownDraft = draft;
    removeOtherDrafts(draft);
    text = revise();
  };
  try {
    await writeAtomically(path, content(), { tmpCreated });
    return true;
  } catch (error) {
    const { code, path: missing } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' && ownDraft && missing === ownDraft) return false;
    throw error;
  }
}
