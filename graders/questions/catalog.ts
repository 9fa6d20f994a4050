import type * as z from 'zod';
import { passed } from '../verdict.ts';
import { predictSchema } from './predict.ts';
import type { Question } from './question.ts';
import { quizSchema } from './quiz.ts';
import { requestSchema } from './request.ts';
import { simSchema } from './sim.ts';

/** What a step asks when it has neither a check nor a question. */
export const reading: Question = {
  kind: 'reading',
  prompt: 'Answer with an empty line when you have read this.',
  expected: 'you read the lesson',
  solution: 'read',
  wrong: [],
  judge: () => passed('you have read it'),
};

/** Every kind of question, by its key in a step. */
export const questionSchemas: Record<string, z.ZodType<Question>> = {
  quiz: quizSchema,
  predict: predictSchema,
  request: requestSchema,
  sim: simSchema,
};
