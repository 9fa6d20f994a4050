import * as z from 'zod';
import type { SettingKey, SimResults, SimSettings } from '../sim/settings.ts';
import type { Cause, Passed } from '../verdict.ts';

interface Asking {
  /** The question as plain text, with its options and how to answer. */
  prompt: string;
  expected: string;
  /** A right answer. */
  solution: string;
  /** Answers that must be rejected, besides those that the lab lists. */
  wrong: { why: string; answer: string; reason: string }[];
  judge(answer: string): Passed | Cause;
  /** What there is to learn from an answer, beyond its verdict. */
  working?(answer: string): WorkingLine[];
}

export type WorkingLine = [label: string, text: string];

export interface Reading extends Asking {
  kind: 'reading';
}

export interface Quiz extends Asking {
  kind: 'quiz';
  ask: string;
  options: { letter: string; say: string; because: string; right: boolean }[];
}

export interface Prediction extends Asking {
  kind: 'predict';
  ask: string;
  working(answer: string): WorkingLine[];
}

export interface RequestChoice extends Asking {
  kind: 'request';
  ask: string;
  /** Answers to step through, in order. Any other quantity is an answer too. */
  ladder: string[];
  start: string;
  working(answer: string): WorkingLine[];
}

export interface Tuning extends Asking {
  kind: 'sim';
  start: SimSettings;
  tune: SettingKey[];
  budget: Partial<SimResults>;
}

/** A step that the learner answers, instead of doing something to a cluster. An answer is a line of text. */
export type Question = Reading | Quiz | Prediction | RequestChoice | Tuning;

/** YAML reads `8` as a number. */
export const words = z.union([z.string().trim().min(1), z.number()]).transform(String);

/** Reports a fault in a question's definition, from inside its schema's transform. */
export function refuse(context: z.RefinementCtx, key: string, message: string): never {
  context.addIssue({ code: 'custom', path: [key], message });
  return z.NEVER;
}
