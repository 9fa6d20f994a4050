import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UsageError } from './errors.ts';

const mebibyte = 1024 * 1024;
const causes: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

/** A file that a person wrote or saved, with any byte order mark obeyed and line ends as `\n`. */
export function readTextFile(path: string, limitMiB = 1): string {
  try {
    if (statSync(path).size > limitMiB * mebibyte) {
      throw new UsageError(`${path} is larger than the limit of ${limitMiB} MiB. Check that it is the right file.`);
    }
    return legacyHookDecode(readFileSync(path)).replaceAll('\r\n', '\n');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new UsageError(`Cannot read ${path}: ${causes[code] ?? message}. Check the path.`, { cause: error });
  }
}
