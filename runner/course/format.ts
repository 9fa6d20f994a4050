import * as z from 'zod';
import { checkSchema } from '../../graders/checks/catalog.ts';
import { questionSchemas } from '../../graders/questions/catalog.ts';
import { backendNames } from '../clusters/backends.ts';
import { namePattern } from '../support/names.ts';
import { defaults } from './defaults.ts';
import type { Values } from './read/placeholders.ts';

// The one definition of lab.yaml. Editors show the descriptions, through the JSON Schema that is made from it.

const labFormat = 1;

const name = z.string().regex(namePattern, 'use lower-case letters, digits and hyphens');
const text = z.string().trim().min(1, 'it is empty');
/** YAML reads `8` and `true` as other things than text. */
const script = z.union([text, z.number(), z.boolean()]).transform(String);
const flag = z.boolean().default(false);
const oneOrMore = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.union([item.transform((one) => [one]), z.array(item)]);

const answer = {
  why: text.describe("What this answer does, as the test's name."),
  run: script.optional().describe("Shell commands, run in place of a step's solution."),
  answer: script.optional().describe('What the learner types, if the step is a question.'),
  from: name.optional().describe("The step at which it takes over from the lab's solutions."),
};
const rightAnswers = z.array(z.strictObject(answer)).default([]);
const reason = name.optional().describe("The verdict's reason that must reject it. Without one, any will do.");
const hint = z.union([
  text.transform((say) => ({ say, when: [] })),
  z.strictObject({
    say: text.describe('The hint.'),
    when: oneOrMore(name).describe("The verdict's reasons that it fits."),
  }),
]);
const questions = Object.fromEntries(Object.entries(questionSchemas).map(([key, schema]) => [key, schema.optional()]));

const stepSchema = (values: Values) =>
  z.strictObject({
    id: name.describe('Names the step in progress and results. Unique in the lab.'),
    title: text.optional().describe('Made from the id by default.'),
    xp: z.int().nonnegative('it cannot be negative').default(defaults.xp).describe('What passing the step earns.'),
    text: text.optional().describe('The Markdown file of the lesson. ID.md by default, if there is one.'),
    setup: script.optional().describe('Shell commands that prepare the cluster, once the steps before are done.'),
    solution: script.optional().describe('Shell commands that pass the step. A step without them only observes.'),
    look: z.array(text).default([]).describe('Commands that show what is going on, and change nothing.'),
    retry: text.optional().describe('The command that opens another try after a failure.'),
    edit: text.optional().describe('The file that the step is about.'),
    after: oneOrMore(name).default([]).describe('Earlier steps that must pass before this one can.'),
    only: oneOrMore<string>(z.enum(backendNames)).default([]).describe('The back ends that can run it, if not all.'),
    shuffle: flag.describe('Neighbouring steps that have this come in a random order.'),
    discreet: flag.describe("Holds the verdict's diagnosis back, as the last hints."),
    hints: z.array(hint).default([]).describe('Shown one at a time on request, gentlest first.'),
    check: checkSchema(values).optional().describe('What the cluster must do.'),
    ...(questions as Record<never, never>),
    wrong: z
      .array(z.strictObject({ ...answer, reason }))
      .default([])
      .describe('Answers that the step must reject.'),
    right: rightAnswers.describe('Other answers that the step must accept.'),
  });

export const labSchema = (values: Values) =>
  z.strictObject({
    format: z
      .literal(
        labFormat,
        `this scalelab reads format ${labFormat}: write that number, without quotes, or update scalelab`,
      )
      .describe('The version of this format.'),
    title: text.describe('The name in the menu.'),
    goal: text.describe('One sentence on what the learner will do.'),
    minutes: z.int().positive('it must be at least 1').default(defaults.minutes).describe('How long a learner needs.'),
    namespace: name.default(defaults.namespace).describe("Where the lab's objects go."),
    addons: z.array(name).default([]).describe("Manifests of scalelab's that join the lab's, such as metrics-server."),
    challenge: flag.describe('Shows solutions only on request.'),
    timed: flag.describe('Shows minutes as a running clock.'),
    alone: flag.describe('Is tested with no other lab beside it, because it counts dropped requests.'),
    values: z
      .record(z.string(), z.union([z.number(), z.string()]))
      .default({})
      .describe('Numbers and texts that lessons and this file use as {{name}}.'),
    steps: z.array(stepSchema(values)).min(1, 'a lab needs at least one').describe('What the learner does, in order.'),
    right: rightAnswers.describe('Other ways through the whole lab, which must pass every step.'),
    recap: text.optional().describe('The Markdown file shown at the end. recap.md by default, if there is one.'),
  });

export type LabFile = z.infer<ReturnType<typeof labSchema>>;
