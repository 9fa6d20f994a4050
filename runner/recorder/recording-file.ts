import { closeSync, mkdirSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Entry, Header } from '../../graders/recording/entries.ts';
import { EnvironmentError, messageOf } from '../support/errors.ts';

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
      // By its path, because Windows cannot truncate through a descriptor that appends.
      truncateSync(path, keepBytes);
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
