import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../support/errors.ts';

/** Writes a file that the user named, and any folder that it needs. */
export async function writeOutput(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new UsageError(
      `Cannot write "${file}" (${messageOf(error)}). Name a file in a folder that you can write to.`,
    );
  }
}
