import { isAbsolute, relative } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { UsageError } from '../support/errors.ts';
import type { Origin } from './lab.ts';

/** Something wrong with a lab. Both texts are clauses, with no capital and no full stop. */
export interface Problem extends Origin {
  message: string;
  suggestion: string;
}

/** A path as short as the user would type it. */
export function shownPath(path: string): string {
  const near = relative('', path) || '.';
  return near.startsWith('..') || isAbsolute(near) ? path : near;
}

export function describeProblem({ file, line, message, suggestion }: Problem): string {
  return `${shownPath(file)}:${line}: ${message}\n  ${suggestion}`;
}

/** A lab that cannot be used as it stands. */
export class BrokenLab extends UsageError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(describeProblem).join('\n'));
    this.problems = problems;
  }
}

/** The known word that this one is most likely a slip for. */
export function nearest(word: string, known: string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lower = known.map((one) => one.toLowerCase());
  const typed = word.toLowerCase().slice(0, 200);
  const best = closest(typed, lower);
  const stem = typed.replace(/\.\w+$/, '');
  const slips = Math.min(3, Math.max(stem.length > 3 ? 2 : 1, stem.length / 3));
  if (distance(typed, best) <= slips) return known[lower.indexOf(best)];
  return known.find((_, index) => typed.length > 3 && lower[index]?.startsWith(typed));
}

export function suggest(word: string, known: string[], otherwise: string): string {
  const meant = nearest(word, known);
  if (meant === undefined) return otherwise;
  return `did you mean ${meant}?${meant.toLowerCase() === word.toLowerCase() ? ' Letter case matters' : ''}`;
}
