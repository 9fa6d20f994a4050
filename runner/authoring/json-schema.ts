import * as z from 'zod';
import { labSchema } from '../course/format.ts';
import { placeholder } from '../course/read/placeholders.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Values are filled in before a lab is validated, but an editor sees `"{{max}}"` where a number belongs. */
function allowPlaceholder(schema: JsonSchema): void {
  const isNarrow = schema.type === 'number' || schema.type === 'integer' || schema.pattern || schema.enum;
  if (!isNarrow) return;
  const { description, default: usual, ...own } = schema;
  for (const key of Object.keys(own)) delete schema[key];
  schema.anyOf = [own, { type: 'string', pattern: placeholder.source }];
}

/** The JSON Schema of lab.yaml as text, made from the definition that validates it, so it is never out of date. */
export function labJsonSchema(): string {
  const schema = z.toJSONSchema(labSchema({}), {
    io: 'input',
    target: 'draft-7',
    override: ({ jsonSchema }) => allowPlaceholder(jsonSchema),
  });
  return JSON.stringify({ title: 'A scalelab lab', ...schema }, null, 2);
}
