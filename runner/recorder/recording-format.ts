import * as z from 'zod';
import { type Entry, type Header, recordingFormat } from '../../graders/recording/entries.ts';
import { longestLine } from './recording-lines.ts';

/** A pod is about 12 levels deep. */
const deepest = 100;

const text = z.string();
const amount = z.number().min(0).max(1e13);
const object = z.object({ kind: text, metadata: z.object({ name: text }) });

const headerSchema = z.looseObject({
  format: z.literal(recordingFormat),
  lab: text.min(1),
  backend: text.min(1),
  namespace: text,
  startedAt: z.iso.datetime(),
  timing: z.looseObject({ sync: amount, metricLag: amount, podStart: amount }),
  seed: z.number(),
});

const shapes: Record<Entry['type'], z.ZodRawShape> = {
  list: { kind: text, objects: z.array(object) },
  put: { object },
  delete: { object },
  gap: { kinds: z.array(text), reason: text },
  metrics: { pods: z.array(z.object({ pod: text, millicores: z.number() })) },
  'no-metrics': { installed: z.boolean(), reason: text },
  report: { pod: text, report: z.object({ role: text, rate: amount.optional() }) },
  'set-up': { step: text },
  answer: { step: text, answer: text },
  tick: {},
};
const entrySchemas = new Map(Object.entries(shapes).map(([type, shape]) => [type, z.object({ t: amount, ...shape })]));

/** Throws a SyntaxError if the line is not JSON, and a RangeError if it is past a limit. */
export function parseLine(line: string): unknown {
  if (line.length > longestLine) throw new RangeError(`the line is over the limit of ${longestLine / 2 ** 20} MiB`);
  if (isTooDeep(line)) throw new RangeError(`the line is nested over the limit of ${deepest} levels`);
  return JSON.parse(line);
}

function countOf(character: string, line: string): number {
  let count = 0;
  for (let at = line.indexOf(character); at >= 0; at = line.indexOf(character, at + 1)) count += 1;
  return count;
}

function isTooDeep(line: string): boolean {
  // Few lines have enough brackets to be worth walking.
  if (countOf('{', line) + countOf('[', line) <= deepest) return false;
  let depth = 0;
  for (let at = 0; at < line.length; at += 1) {
    const character = line[at];
    if (character === '"') for (at += 1; at < line.length && line[at] !== '"'; ) at += line[at] === '\\' ? 2 : 1;
    else if (character === '{' || character === '[') depth += 1;
    else if (character === '}' || character === ']') depth -= 1;
    if (depth > deepest) return true;
  }
  return false;
}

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
