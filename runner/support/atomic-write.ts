import { Readable } from 'node:stream';
import { type WriteOptions, writeFile } from 'atomically';

/** Replaces a file whole or not at all. Given a string, the library takes a full disk's short write for success. */
export function writeAtomically(
  path: string,
  text: string | AsyncIterable<string>,
  options?: WriteOptions,
): Promise<void> {
  return writeFile(path, Readable.from(text), options);
}
