import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UsageError } from './errors.ts';

const mebibyte = 1024 * 1024;
const causes: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes).replaceAll('\r\n', '\n');

/** Nothing if there are more than `most`. A pipe or a device has no size to go by, and may never end. */
function bytesOf(path: string, most: number): Buffer | undefined {
  const descriptor = openSync(path, 'r');
  try {
    if (fstatSync(descriptor).size > most) return undefined;
    const chunks: Buffer[] = [];
    const buffer = Buffer.allocUnsafe(65_536);
    for (let size = 0; size <= most; ) {
      const length = readSync(descriptor, buffer);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.copyBytesFrom(buffer, 0, length));
      size += length;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** A file that a person wrote or saved, with any byte order mark obeyed and line ends as `\n`. */
export function readTextFile(path: string, limitMiB = 1): string {
  try {
    const bytes = bytesOf(path, limitMiB * mebibyte);
    if (bytes) return decode(bytes);
    throw new UsageError(`${path} is larger than the limit of ${limitMiB} MiB. Check that it is the right file.`);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The file system's refusal as a UsageError. Any other error stays as it is. */
export function unreadable(path: string, error: unknown): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!code) return error;
  return new UsageError(`Cannot read ${path}: ${causes[code] ?? message}. Check the path.`, { cause: error });
}

/** The same for what is piped in. */
export async function readStandardInput(limitMiB: number): Promise<string> {
  if (process.stdin.isTTY) throw new UsageError('Nothing is piped in. Pipe the text in, or name a file.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > limitMiB * mebibyte) {
      throw new UsageError(`Standard input is larger than the limit of ${limitMiB} MiB. Check what is piped in.`);
    }
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}
