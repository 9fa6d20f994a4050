import * as z from 'zod';
import type { Scaling } from '../../scaling/scaling.ts';
import type { Check, CheckFactory } from '../check.ts';
import { type CheckSchema, workloadName } from '../options.ts';
import { ignoresBurst } from './ignores-burst.ts';
import { noFlapping } from './no-flapping.ts';
import { rampLimited } from './ramp-limited.ts';
import { withinBudget } from './within-budget.ts';

const amount = z.number().positive();
const count = z.int().positive();
const traffic = {
  traffic: z.string().transform((text) => text.toLowerCase().replace(/\s/g, '')),
  waves: count,
};
const defaults = { waves: 1, calmWeight: 1 };
const stage = { ...traffic, min: count, max: count, cpu: amount };

/** Written as `{ of: deployment/hello, traffic: 4x1 }`. Settings that it is not given come from the lab's `values`. */
function underTraffic<Shape extends z.ZodRawShape>(
  shape: Shape,
  create: (scaling: Scaling, settings: z.output<z.ZodObject<Shape>>) => Check,
): CheckSchema {
  return (values) => {
    const shared = Object.entries({ ...defaults, ...values }).filter(([key]) => Object.hasOwn(shape, key));
    const settings = z.strictObject(shape as z.ZodRawShape);
    return settings
      .partial()
      .extend({ of: z.string() })
      .transform((own): unknown => ({ ...Object.fromEntries(shared), ...own }))
      .pipe(z.strictObject({ ...settings.shape, of: workloadName }))
      .transform(({ of, ...given }): CheckFactory => {
        return ({ scalingOf }) => create(scalingOf(of), given as z.output<z.ZodObject<Shape>>);
      });
  };
}

/** Checks on what traffic met, and on how the count moved under it. */
export const trafficChecks: Record<string, CheckSchema> = {
  withinBudget: underTraffic(
    {
      ...traffic,
      drops: z.number().min(0).max(100),
      pods: amount,
      podMillicores: amount,
      calmWeight: z.number().min(1),
      costMs: amount,
      startSeconds: z.number().nonnegative(),
    },
    withinBudget,
  ),
  noFlapping: underTraffic({ ...stage, waves: z.int().min(2), shrinkWithin: amount }, noFlapping),
  ignoresBurst: underTraffic({ ...stage, growWithin: amount }, ignoresBurst),
  rampLimited: underTraffic({ ...stage, pods: count, percent: amount, period: amount, reach: count }, rampLimited),
};
