import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../support/atomic-write.ts';

/** How `scalelab answer` reaches the process that has the lab open: one file for each answer. */
export class Inbox {
  readonly #dir: string;

  constructor(home: string, labId: string) {
    this.#dir = join(home, 'answers', labId);
  }

  /** Resolves to the file, which goes once the answer is recorded. */
  async post(step: string, answer: string): Promise<string> {
    const file = join(this.#dir, `${Date.now()}-${process.pid}.json`);
    await writeAtomically(file, JSON.stringify({ step, answer }), { fsync: false });
    return file;
  }

  empty(): void {
    rmSync(this.#dir, { recursive: true, force: true });
    mkdirSync(this.#dir, { recursive: true });
  }

  collect(record: (step: string, answer: string) => void): void {
    for (const name of readdirSync(this.#dir)
      .filter((file) => file.endsWith('.json'))
      .sort()) {
      const { step, answer } = JSON.parse(readFileSync(join(this.#dir, name), 'utf8'));
      record(step, answer);
      rmSync(join(this.#dir, name), { force: true });
    }
  }
}
