import type * as z from 'zod';
import { passed } from '../verdict.ts';
import type { Question } from './question.ts';

/** What a step asks when it has neither a check nor a question. */
export const reading: Question = {
  kind: 'reading',
  prompt: 'Give any answer when you have read this.',
  expected: 'you read the lesson',
  solution: 'read',
  wrong: [],
  judge: () => passed('you have read it'),
};

/** Every kind of question, by its key in a step. */
export const questionSchemas: Record<string, z.ZodType<Question>> = {};
