import { createReadStream } from 'node:fs';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { unreadable } from '../support/text-file.ts';
import { lineLimits } from './parse-line.ts';

/** A file's lines, a few at a time. It ends early, with the start of the line, at one that is past the limit. */
export class RecordingLines {
  readonly #path: string;
  /** Once read: whether it is UTF-8 and ends with a newline, so that more lines can be written after it. */
  isAppendable = false;

  constructor(path: string) {
    this.#path = path;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string[]> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let rest = '';
    try {
      // Each read is a trip to another thread, so they are few.
      for await (const chunk of createReadStream(this.#path, { highWaterMark: 2 ** 20 })) {
        decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
        // Only the new text is searched, or a long line would take quadratic time.
        const lines = decoder.decode(chunk, { stream: true }).split('\n');
        lines[0] = rest + lines[0];
        rest = lines.pop() ?? '';
        yield lines;
        if (rest.length > lineLimits.characters) break;
      }
    } catch (error) {
      throw unreadable(this.#path, error);
    }
    rest += decoder?.decode() ?? '';
    this.isAppendable = rest === '' && decoder?.encoding === 'utf-8';
    yield [rest];
  }
}
