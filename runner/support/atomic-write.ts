import { rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { type WriteOptions, writeFile } from 'atomically';

/** Replaces a file whole or not at all. */
export async function writeAtomically(
  path: string,
  text: string | AsyncIterable<string>,
  options?: WriteOptions,
): Promise<void> {
  let draft: string | undefined;
  const tmpCreated = (created: string): void => {
    draft = created;
    options?.tmpCreated?.(created);
  };
  try {
    // Given a string, the library takes a full disk's short write for success.
    // Its own purge would remove the draft on any signal, even one that we catch.
    await writeFile(path, Readable.from(text), { ...options, tmpCreated, tmpPurge: false });
  } catch (error) {
    if (draft) await rm(draft, { force: true });
    throw error;
  }
}
