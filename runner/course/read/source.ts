import { join, posix } from 'node:path';
import { labFileIn } from '../folders.ts';
import type { Problem } from '../problem.ts';
import { listLabFiles } from './lab-files.ts';
import { Placeholders } from './placeholders.ts';
import { type Spot, topSpot } from './spot.ts';
import { readLabText, readLabYaml } from './yaml.ts';

/** A lab's folder as it was read, before anything is known to be valid. */
export class Source {
  readonly dir: string;
  readonly files: string[];
  /** Links that were not followed. */
  readonly problems: Problem[];
  /** lab.yaml, with its values filled in. */
  readonly top: Spot;
  readonly placeholders: Placeholders;
  readonly #texts = new Map<string, string>();
  readonly #lessons = new Map<string, string>();

  /** Throws a BrokenLab if there is too little to look for further problems in. */
  constructor(dir: string) {
    const file = labFileIn(dir);
    ({ files: this.files, problems: this.problems } = listLabFiles(dir));
    const { text, data } = readLabYaml(file);
    this.dir = dir;
    this.placeholders = new Placeholders(file, data);
    this.top = topSpot(file, text, this.placeholders.inData(data));
  }

  get steps(): Spot[] {
    return this.top.at('steps').items;
  }

  /** The lessons and the recap that the lab has. */
  get lessons(): string[] {
    const files = new Set([...this.steps, this.top].map((owner) => lessonOf(owner).file));
    return [...files].filter((file) => this.has(file));
  }

  /** One of `lessons`, with its values filled in. */
  lesson(file: string): string {
    const text = this.#lessons.get(file) ?? this.placeholders.inText(this.read(file));
    this.#lessons.set(file, text);
    return text;
  }

  has(file: string): boolean {
    return this.files.includes(posix.normalize(file));
  }

  /** A file that the lab has. */
  read(file: string, limitMiB?: number): string {
    const text = this.#texts.get(file) ?? readLabText(join(this.dir, file), limitMiB);
    this.#texts.set(file, text);
    return text;
  }

  /** A problem at a position in the text of a file other than lab.yaml. */
  problemIn(file: string, offset: number, message: string, suggestion: string): Problem {
    const line = this.read(file).slice(0, Math.max(offset, 0)).split('\n').length;
    return { file: join(this.dir, file), line, message, suggestion };
  }
}

/** Where a step names its lesson, or the lab its recap, and the file that is meant. */
export function lessonOf(owner: Spot): { spot: Spot; file: string } {
  const isLab = owner.path.length === 0;
  const spot = owner.at(isLab ? 'recap' : 'text');
  return { spot, file: spot.text?.trim() ?? `${isLab ? 'recap' : owner.at('id').text}.md` };
}
