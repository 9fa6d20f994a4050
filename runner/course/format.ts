import * as z from 'zod';
import { checkSchema } from '../../graders/checks/catalog.ts';
import { namePattern } from '../support/names.ts';

export const labFormat = 1;

const name = z.string().regex(namePattern, 'use lower-case letters, digits and hyphens');
const text = z.string().trim().min(1);
const answer = { why: text, run: text, from: name.optional() };

export const valuesSchema = z.record(z.string(), z.union([z.number(), z.string()])).default({});
export type Values = z.infer<typeof valuesSchema>;

export const labSchema = (values: Values) =>
  z.strictObject({
    format: z.literal(labFormat, `this scalelab reads format ${labFormat}`),
    title: text,
    goal: text,
    minutes: z.int().positive(),
    namespace: name,
    addons: z.array(name).default([]),
    values: valuesSchema,
    steps: z
      .array(
        z.strictObject({
          id: name,
          title: text,
          xp: z.int().nonnegative(),
          text: text,
          solution: text.optional(),
          look: z.array(text).default([]),
          retry: text.optional(),
          edit: text.optional(),
          after: z.array(name).default([]),
          check: checkSchema(values),
          wrong: z.array(z.strictObject({ ...answer, reason: name })).default([]),
        }),
      )
      .min(1),
    right: z.array(z.strictObject(answer)).default([]),
    recap: text,
  });

export type LabFile = z.infer<ReturnType<typeof labSchema>>;
