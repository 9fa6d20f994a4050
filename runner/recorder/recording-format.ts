import * as z from 'zod';
import { type Entry, type Header, recordingFormat } from '../../graders/recording/entries.ts';

const text = z.string();
const amount = z.number().min(0).max(1e13);
const object = z.object({ kind: text, metadata: z.object({ name: text }) });

/** Reports only the first bad item. An issue for each of a million would fill the heap. */
function listOf(item: z.ZodType): z.ZodType {
  const quick = z.compile(item);
  return z.custom<unknown[]>(Array.isArray, 'expected a list').superRefine((items, context) => {
    const index = items.findIndex((one) => !z.validate(quick, one));
    const issue = index < 0 ? undefined : item.safeParse(items[index]).error?.issues[0];
    if (issue) context.addIssue({ code: 'custom', message: issue.message, path: [index, ...issue.path] });
  });
}

const headerSchema = z.looseObject({
  format: z.literal(recordingFormat),
  lab: text.min(1),
  outside: z.literal(true).optional(),
  backend: text.min(1),
  namespace: text,
  startedAt: z.iso.datetime(),
  timing: z.looseObject({ sync: amount, metricLag: amount, podStart: amount }),
  seed: z.number(),
});

const shapes: Record<Entry['type'], z.ZodRawShape> = {
  list: { kind: text, objects: listOf(object) },
  put: { object },
  delete: { object },
  gap: { kinds: listOf(text), reason: text },
  metrics: { pods: listOf(z.object({ pod: text, millicores: z.number() })) },
  'no-metrics': { installed: z.boolean(), reason: text },
  report: { pod: text, report: z.object({ role: text, rate: amount.optional() }) },
  'set-up': { step: text },
  answer: { step: text, answer: text },
  tick: {},
};
const entrySchemas = new Map(
  Object.entries(shapes).map(([type, shape]) => [type, z.compile(z.object({ t: amount, ...shape }))]),
);

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Error(`${issue?.path.join('.')}: ${issue?.message}`);
}

export const formatOf = (value: unknown): unknown => (value as Partial<Header> | null)?.format;

export const toHeader = (value: unknown): Header => checked(headerSchema, value);

export function toEntry(value: unknown, earliest: number): Entry {
  const schema = entrySchemas.get((value as Entry | null)?.type ?? '');
  if (!schema) throw new Error(formatOf(value) ? 'a second recording starts here' : 'the entry has no known type');
  const { t } = checked(schema, value);
  if (t < earliest) throw new Error(`time runs backwards, from ${earliest} to ${t} ms`);
  // The schema names only part of an entry, and its copy would lack the rest.
  return value as Entry;
}
