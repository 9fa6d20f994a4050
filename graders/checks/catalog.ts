import * as z from 'zod';
import type { CheckFactory } from './check.ts';
import { allOf, moduleCheck } from './combined.ts';
import { hpaChecks } from './hpa/catalog.ts';
import type { Values } from './options.ts';
import { signalChecks } from './signals/catalog.ts';
import { temporalCheck } from './temporal/compile.ts';
import { temporalShape, type Written } from './temporal/schema.ts';
import { trafficChecks } from './traffic/catalog.ts';

/** Every built-in check that a lab can name. */
const catalog = { ...hpaChecks, ...trafficChecks, ...signalChecks };

const moduleFile = z
  .string()
  .regex(/\.m?[jt]s$/, 'name a .ts or .js file')
  .refine((file) => !/^[/\\]|(^|[/\\])\.\.[/\\]/.test(file), "name a file inside the lab's folder")
  .transform(moduleCheck)
  .describe("A grader of your own: a TypeScript or JavaScript file in the lab's folder.");

/** A check is one of the named ones, or else the keys of a CEL check. */
function oneCheck(named: Record<string, z.ZodType<CheckFactory>>): z.ZodType<CheckFactory> {
  const shape = Object.fromEntries(Object.entries(named).map(([name, schema]) => [name, schema.optional()]));
  return z.strictObject({ ...shape, ...temporalShape }).transform((written, context) => {
    const complain = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const keys = Object.keys(written);
    const name = keys.find((key) => Object.hasOwn(named, key));
    if (keys.length === 0)
      complain([], `write "of" and a CEL check, or name exactly one of ${Object.keys(named).join(', ')}`);
    else if (name === undefined) return temporalCheck(written as Written, complain) ?? z.NEVER;
    else {
      const extra = keys.find((key) => key !== name);
      if (extra) complain([extra], `this does not go with ${name}. List several checks under all`);
      return (written as Record<string, CheckFactory>)[name] ?? z.NEVER;
    }
    return z.NEVER;
  });
}

/** A step's `check`, such as `{ boundedAtMax: deployment/hello }`. */
export function checkSchema(values: Values): z.ZodType<CheckFactory> {
  const builtIn = Object.fromEntries(Object.entries(catalog).map(([name, schema]) => [name, schema(values)]));
  const named = { ...builtIn, module: moduleFile };
  const all = z.array(oneCheck(named)).min(1).transform(allOf).describe('Several checks, which must all pass.');
  return oneCheck({ ...named, all });
}
