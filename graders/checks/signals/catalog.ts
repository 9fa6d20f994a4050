import * as z from 'zod';
import { milli } from '../../quantity.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import type { Check, CheckFactory } from '../check.ts';
import { type CheckSchema, onWorkload, workloadName } from '../options.ts';
import { backlogged } from './backlogged.ts';
import { Drained } from './drained.ts';
import type { Wanted } from './faults.ts';
import { largestWins } from './largest-wins.ts';
import { memoryStays } from './memory-stays.ts';
import type { RiseGoal } from './rise.ts';
import { scalesOn } from './scales-on.ts';
import { unblocked } from './unblocked.ts';

const quantity = z
  .union([z.string(), z.number()])
  .transform((amount) => milli(String(amount)))
  .refine((amount) => amount > 0, 'give a quantity above 0, as in 10 or 64Mi');

const metric = z
  .strictObject({
    type: z.enum(['Resource', 'ContainerResource', 'Pods', 'External']),
    name: z.string().min(1),
    container: z.string().optional(),
    labels: z.record(z.string(), z.string()).optional(),
    averageUtilization: z.int().positive().optional(),
    averageValue: quantity.optional(),
  })
  .refine(({ type, container }) => (type === 'ContainerResource') === (container !== undefined), {
    message: 'a ContainerResource metric names a container, and no other does',
  })
  .refine(
    ({ type, averageUtilization, averageValue }) => !averageUtilization || (type.endsWith('Resource') && !averageValue),
    {
      message: 'averageUtilization is for a resource, and takes the place of averageValue',
    },
  )
  .transform(({ averageUtilization, averageValue, ...wanted }): Wanted => {
    if (averageUtilization) return { ...wanted, target: { type: 'Utilization', value: averageUtilization } };
    return averageValue ? { ...wanted, target: { type: 'AverageValue', value: averageValue } } : wanted;
  });

const listed = z.looseObject({ of: workloadName, metrics: z.tuple([metric], metric) });

/** A check on a workload that also takes `metrics`. The first of them is the one that must raise the count. */
function onMetrics<Key extends string>(
  needs: Key[],
  create: (scaling: Scaling, goal: RiseGoal & Record<Key, number>) => Check,
): CheckSchema {
  return (values) =>
    listed.transform(({ of, metrics, ...numbers }, context): CheckFactory => {
      const rest = onWorkload<Key | 'min' | 'max'>(['min', 'max', ...needs], (scaling, settings) =>
        create(scaling, { ...settings, metrics, lead: metrics[0] }),
      )(values).safeParse({ of: `${of.kind}/${of.name}`, ...numbers });
      for (const { message } of rest.error?.issues ?? []) context.addIssue(message);
      return rest.data ?? z.NEVER;
    });
}

/** Checks on scaling by other signals than CPU. */
export const signalChecks: Record<string, CheckSchema> = {
  scalesOn: onMetrics([], scalesOn),
  backlogged: onWorkload(['backlog'], backlogged),
  drained: onMetrics(['backlog'], (scaling, goal) => new Drained(scaling, goal)),
  largestWins: onMetrics([], largestWins),
  unblocked: onMetrics([], unblocked),
  memoryStays: onWorkload(['min', 'max'], memoryStays),
};
