import * as z from 'zod';
import type { CheckFactory } from './check.ts';
import { hpaChecks } from './hpa/catalog.ts';
import type { Values } from './options.ts';
import { signalChecks } from './signals/catalog.ts';
import { trafficChecks } from './traffic/catalog.ts';

/** Every check that a lab can name. */
const catalog = { ...hpaChecks, ...trafficChecks, ...signalChecks };

/** A step's `check`, such as `{ boundedAtMax: deployment/hello }`. */
export function checkSchema(values: Values): z.ZodType<CheckFactory> {
  const shape = Object.fromEntries(Object.entries(catalog).map(([name, schema]) => [name, schema(values).optional()]));
  return z.strictObject(shape).transform((checks, context) => {
    const [only, ...others] = Object.values(checks);
    if (only && others.length === 0) return only;
    context.addIssue(`name exactly one of ${Object.keys(catalog).join(', ')}`);
    return z.NEVER;
  });
}
