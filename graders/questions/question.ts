import type { Cause, Passed } from '../verdict.ts';

/** A step that the learner answers, instead of doing something to a cluster. An answer is a line of text. */
export interface Question {
  /** Views know how to present each kind. */
  kind: string;
  /** The question as plain text, with its options and how to answer. */
  prompt: string;
  expected: string;
  /** A right answer. */
  solution: string;
  /** Answers that must be rejected, besides those that the lab lists. */
  wrong: { why: string; answer: string; reason: string }[];
  judge(answer: string): Passed | Cause;
}
