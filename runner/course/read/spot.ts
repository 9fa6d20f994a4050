import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Origin } from '../lab.ts';
import type { Problem } from '../problem.ts';
import { isMapping, type Path } from './placeholders.ts';

type Locate = (path: Path, word?: string) => Origin;

/** A place in a lab.yaml, and whatever is there. It assumes nothing, so rules can read a lab that is not valid. */
export class Spot {
  readonly value: unknown;
  readonly path: Path;
  readonly #locate: Locate;

  constructor(value: unknown, path: Path, locate: Locate) {
    this.value = value;
    this.path = path;
    this.#locate = locate;
  }

  at(...[key, ...rest]: Path): Spot {
    if (key === undefined) return this;
    const inner = Object.getOwnPropertyDescriptor(Object(this.value), key)?.value;
    return new Spot(inner, [...this.path, key], this.#locate).at(...rest);
  }

  get isGiven(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get text(): string | undefined {
    return this.isGiven && typeof this.value !== 'object' ? String(this.value) : undefined;
  }

  /** A list's items. Anything else is a list of one. */
  get items(): Spot[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.isGiven ? [this] : [];
  }

  /** This spot and every one inside it. */
  get all(): Spot[] {
    const inner = isMapping(this.value) ? Object.keys(this.value).map((key) => this.at(key)) : [];
    return [this, ...(Array.isArray(this.value) ? this.items : inner).flatMap((spot) => spot.all)];
  }

  get origin(): Origin {
    return this.#locate(this.path);
  }

  /** With `word`, it points at the line of a longer text that holds it. */
  problem(message: string, suggestion: string, word?: string): Problem {
    return { ...this.#locate(this.path, word), message, suggestion };
  }
}

/** The top of a lab.yaml. The quick parser that made `data` keeps no positions, so the other gives them on demand. */
export function topSpot(file: string, text: string, data: unknown): Spot {
  const lineCounter = new LineCounter();
  let document: Document.Parsed | undefined;
  return new Spot(data, [], (path, word) => {
    document ??= parseDocument(text, { lineCounter, uniqueKeys: false, prettyErrors: false });
    let node: unknown = document.contents;
    let start = document.contents?.range[0] ?? 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && `${item.key}` === key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const first = pair?.key ?? node;
      if (isNode(first)) start = first.range?.[0] ?? start;
    }
    const within = word && isNode(node) ? text.slice(start, node.range?.[1]).indexOf(word) : 0;
    return { file, line: lineCounter.linePos(start + Math.max(within, 0)).line };
  });
}
