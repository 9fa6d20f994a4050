import { closeSync, createReadStream, ftruncateSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Entry, type Header, recordingFormat } from '../../graders/recording/entries.ts';
import { EnvironmentError, messageOf, UsageError } from '../support/errors.ts';

/** Appends whole lines, synchronously, so that no verdict is ever ahead of its evidence on disk. */
export class RecordingWriter {
  readonly #path: string;
  readonly #descriptor: number;

  /** Keeps the first `keepBytes` of the file. */
  constructor(path: string, keepBytes = 0) {
    this.#path = path;
    this.#descriptor = this.#guard(() => {
      mkdirSync(dirname(path), { recursive: true });
      const descriptor = openSync(path, 'a');
      ftruncateSync(descriptor, keepBytes);
      return descriptor;
    });
  }

  write(line: Header | Entry): void {
    this.#guard(() => writeFileSync(this.#descriptor, `${JSON.stringify(line)}\n`));
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      const next = 'Free some disk space or make the folder writable, and start again.';
      throw new EnvironmentError(`Cannot write the recording ${this.#path} (${messageOf(error)}). ${next}`);
    }
  }
}

export interface RecordingReader {
  header(header: Header): void;
  entry(entry: Entry): void;
}

/** Streams a recording. Resolves to the bytes that its whole lines take: a last line may have been cut off. */
export async function readRecording(path: string, reader: RecordingReader): Promise<number> {
  let rest = '';
  let bytes = 0;
  let number = 0;
  for await (const chunk of createReadStream(path, 'utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      bytes += Buffer.byteLength(line) + 1;
      number += 1;
      try {
        const value = JSON.parse(line);
        if (number > 1) reader.entry(value);
        else if (value.format === recordingFormat) reader.header(value);
        else throw new Error(`this scalelab reads format ${recordingFormat}, not ${value.format}`);
      } catch (error) {
        const next = 'Move the file away to start a new attempt; your XP stays.';
        throw new UsageError(`${path}:${number} cannot be read as a recording: ${messageOf(error)}. ${next}`);
      }
    }
  }
  return bytes;
}
