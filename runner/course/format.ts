import * as z from 'zod';
import { checkSchema } from '../../graders/checks/catalog.ts';
import { questionSchemas } from '../../graders/questions/catalog.ts';
import { namePattern } from '../support/names.ts';

export const labFormat = 1;

const name = z.string().regex(namePattern, 'use lower-case letters, digits and hyphens');
const text = z.string().trim().min(1);
/** YAML reads `8` and `true` as other things than text. */
const script = z.union([text, z.number(), z.boolean()]).transform(String);
const oneOrMore = z.union([name.transform((one) => [one]), z.array(name)]);
const answer = { why: text, run: script.optional(), answer: script.optional(), from: name.optional() };
const hint = z.union([text.transform((say) => ({ say, when: [] })), z.strictObject({ say: text, when: oneOrMore })]);
const questions = Object.fromEntries(Object.entries(questionSchemas).map(([key, schema]) => [key, schema.optional()]));

export const valuesSchema = z.record(z.string(), z.union([z.number(), z.string()])).default({});
export type Values = z.infer<typeof valuesSchema>;

const stepSchema = (values: Values) =>
  z.strictObject({
    ...(questions as Record<never, never>),
    id: name,
    title: text.optional(),
    xp: z.int().nonnegative().default(10),
    text: text.optional(),
    setup: script.optional(),
    solution: script.optional(),
    look: z.array(text).default([]),
    retry: text.optional(),
    edit: text.optional(),
    after: oneOrMore.default([]),
    only: oneOrMore.default([]),
    shuffle: z.boolean().default(false),
    discreet: z.boolean().default(false),
    hints: z.array(hint).default([]),
    check: checkSchema(values).optional(),
    wrong: z.array(z.strictObject({ ...answer, reason: name.optional() })).default([]),
    right: z.array(z.strictObject(answer)).default([]),
  });

export const labSchema = (values: Values) =>
  z.strictObject({
    format: z.literal(labFormat, `this scalelab reads format ${labFormat}`),
    title: text,
    goal: text,
    minutes: z.int().positive().default(10),
    namespace: name.optional(),
    addons: z.array(name).default([]),
    challenge: z.boolean().default(false),
    timed: z.boolean().default(false),
    alone: z.boolean().default(false),
    values: valuesSchema,
    steps: z.array(stepSchema(values)).min(1),
    right: z.array(z.strictObject(answer)).default([]),
    recap: text.optional(),
  });

export type LabFile = z.infer<ReturnType<typeof labSchema>>;
