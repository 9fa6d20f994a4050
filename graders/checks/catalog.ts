import * as z from 'zod';
import type { Scaling } from '../scaling/scaling.ts';
import type { Settings } from '../scaling/settings.ts';
import { boundedAtMax } from './bounded.ts';
import type { Check, CheckFactory } from './check.ts';
import { cleanedUp } from './cleaned-up.ts';
import { ScaledDown } from './scaled-down.ts';
import { scaledUp } from './scaled-up.ts';
import { autoscaled, metricsServed, nodeReady, serving, underLoad } from './set-up.ts';

const scalableKinds: Record<string, string> = { deployment: 'Deployment', statefulset: 'StatefulSet' };

const target = z
  .string()
  .regex(/^(deployment|statefulset)\/[a-z0-9][a-z0-9.-]*$/i, 'name a workload, as in deployment/hello')
  .transform((text) => {
    const [kind = '', name = ''] = text.toLowerCase().split('/');
    return { kind: scalableKinds[kind] ?? kind, name };
  });

type Values = Record<string, unknown>;
type CheckSchema = (values: Values) => z.ZodType<CheckFactory>;

/** A check on a workload. It takes the settings that it needs from the lab's `values`, as the lesson text does. */
function onWorkload<Key extends keyof Settings>(
  needs: Key[],
  create: (scaling: Scaling, settings: Record<Key, number>) => Check,
): CheckSchema {
  return (values) =>
    target.transform((workload, context): CheckFactory => {
      for (const key of needs.filter((name) => !Number.isInteger(values[name]))) {
        context.addIssue(`this check needs a whole number called ${key} under values`);
      }
      const settings = Object.fromEntries(needs.map((key) => [key, values[key]])) as Record<Key, number>;
      return ({ scalingOf }) => create(scalingOf(workload), settings);
    });
}

const onCluster =
  (factory: CheckFactory): CheckSchema =>
  () =>
    z.literal(true).transform(() => factory);

/** Every check that a lab can name. */
const catalog: Record<string, CheckSchema> = {
  nodeReady: onCluster(({ world }) => nodeReady(world)),
  metricsServed: onCluster(({ world }) => metricsServed(world)),
  serving: onWorkload([], serving),
  autoscaled: onWorkload(['min', 'max', 'cpu', 'window'], autoscaled),
  underLoad: onWorkload([], underLoad),
  scaledUp: onWorkload(['cpu'], scaledUp),
  boundedAtMax: onWorkload(['max', 'cpu'], boundedAtMax),
  scaledDown: onWorkload(['min', 'cpu', 'window'], (scaling, goal) => new ScaledDown(scaling, goal)),
  cleanedUp: onWorkload([], cleanedUp),
};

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
