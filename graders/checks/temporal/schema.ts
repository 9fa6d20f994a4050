import * as z from 'zod';
import { byShape, parsedText } from '../options.ts';
import { parseReference } from './reference.ts';

const text = z.string().trim().min(1);
const cel = z
  .string('write a CEL expression, as text')
  .trim()
  .min(1)
  .max(4000, 'it is over the limit of 4,000 characters: write it as a list of shorter ones')
  .describe('A CEL expression.');
const reason = z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'use lower-case letters, digits and hyphens');

const reference = parsedText(parseReference).describe(
  'An object, as in deployment/web or hpa for deployment/web, or a list, as in pods, pods -l app=web or pods for deployment/web.',
);
const variable = z.string().regex(/^(?!old[A-Z])[a-z][A-Za-z0-9]*$/);

const unitSeconds: Record<string, number> = { s: 1, m: 60, h: 3600 };
const timeFormat = 'write a number of seconds above 0, or a time such as 30s or 2m';
const time = byShape(timeFormat, [
  z.number().positive(timeFormat),
  z
    .string()
    .regex(/^[1-9]\d* ?[smh]$/, timeFormat)
    .transform((written) => Number.parseInt(written, 10) * (unitSeconds[written.slice(-1)] ?? 1)),
]);

const wording = {
  reason: reason.optional().describe('The name by which wrong answers and hints match this when it is not met.'),
  expected: text.optional().describe('What is asked for, in words, as a clause.'),
  next: text.optional().describe('What the learner should do when this is not met.'),
};

const requirement = z.strictObject({
  that: cel,
  ...wording,
  seen: text.optional().describe('What is wrong when this is not met. The values that it read are added.'),
  fails: z.boolean().optional().describe('Not meeting this makes the step failed, and not just pending.'),
});

const requirements = byShape('write a CEL expression, a requirement with "that", or a list of them', [
  cel,
  requirement,
  z.array(byShape('write a CEL expression, or a requirement with "that"', [cel, requirement])).min(1),
]);

const stage = {
  eventually: requirements.describe('What must come to be true, all of it at once.'),
  for: time.optional().describe('How long it must stay true without a break.'),
  within: time.optional().describe('The deadline, counted from "when" or from the stage before.'),
};
const laterStage = z.strictObject(stage);

/** The keys of a check that is written in CEL. */
export const temporalShape = {
  of: byShape('name an object, as in deployment/web, or give several a name each', [
    reference,
    z.record(variable, reference, {
      error: ({ code }) => (code === 'invalid_key' ? 'use a name of letters and digits, such as web' : undefined),
    }),
  ])
    .optional()
    .describe('What the expressions read: one reference, which they call self, or a map of names to references.'),
  when: requirements.optional().describe('The start of a try. oldSelf is the object just before it.'),
  always: requirements.optional().describe('What must be true throughout.'),
  never: requirements.optional().describe('What must be false throughout.'),
  ...stage,
  eventually: stage.eventually.optional().describe('What must come to be true, all of it at once.'),
  // biome-ignore lint/suspicious/noThenProperty: it is a key of lab.yaml, and never a function.
  then: byShape('write "eventually" and "within", or a list of such stages', [laterStage, z.array(laterStage).min(1)])
    .optional()
    .describe('What must come to be true after "eventually", in order.'),
  patience: time.optional().describe('With no "when": how long try and test wait after the last change.'),
  passed: text.optional().describe('What a pass says, in place of the values that were read.'),
  ...wording,
};

export type Written = z.infer<z.ZodObject<typeof temporalShape>>;
export type WrittenRequirements = z.infer<typeof requirements>;
export type WrittenStage = Pick<Written, 'eventually' | 'for' | 'within'>;
