import * as z from 'zod';
import type { Scaling } from '../scaling/scaling.ts';
import type { Check, CheckFactory } from './check.ts';

export type Values = Record<string, unknown>;
/** How a check is written in a lab, given the lab's `values`. */
export type CheckSchema = (values: Values) => z.ZodType<CheckFactory>;

/** A union whose options differ in type. It reports the issues of the option that was meant, each at its own path. */
export function byShape<const Options extends z.ZodType[]>(help: string, options: Options): z.ZodUnion<Options> {
  const fits = (issues: z.core.$ZodIssue[]): boolean =>
    !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0);
  const unwrap = (_: unknown, { issues }: z.RefinementCtx): void => {
    const [issue] = issues;
    const meant = issue?.code === 'invalid_union' && !issue.path?.length ? issue.errors.find(fits) : undefined;
    if (meant) issues.splice(0, 1, ...(meant as typeof issues));
  };
  return z.union(options, help).superRefine(unwrap, { when: ({ issues }) => issues.length > 0 });
}

/** Text with a syntax of its own. What the parser throws becomes the issue. */
export function parsedText<T>(parse: (text: string) => T): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    try {
      return parse(text);
    } catch (error) {
      context.addIssue((error as Error).message);
      return z.NEVER;
    }
  });
}

const scalableKinds: Record<string, string> = { deployment: 'Deployment', statefulset: 'StatefulSet' };

const workloadHelp = 'name a workload, as in deployment/hello';

export const workloadName = z
  .string()
  .regex(/^([Dd]eployment|[Ss]tateful[Ss]et)\/[a-z0-9][a-z0-9.-]*$/, workloadHelp)
  .transform((text) => {
    const [kind = '', name = ''] = text.toLowerCase().split('/');
    return { kind: scalableKinds[kind] ?? kind, name };
  });

/**
 * A check on a workload, written as `deployment/hello` or as `{ of: deployment/hello, max: 6 }`. The numbers that it
 * needs and is not given come from the lab's `values`, as the lesson's do.
 */
export function onWorkload<Key extends string>(
  needs: Key[],
  create: (scaling: Scaling, settings: Record<Key, number>) => Check,
): CheckSchema {
  const numbers = Object.fromEntries(needs.map((key) => [key, z.number().nonnegative().optional()]));
  const inFull = z.strictObject({ ...numbers, of: workloadName });
  return (values) =>
    byShape(workloadHelp, [workloadName.transform((of) => ({ of })), inFull]).transform(
      ({ of, ...own }, context): CheckFactory => {
        const given: Values = { ...values, ...own };
        for (const key of needs.filter((name) => typeof given[name] !== 'number')) {
          context.addIssue(`this check needs a number called ${key}, beside "of" or under values`);
        }
        const settings = Object.fromEntries(needs.map((key) => [key, given[key]])) as Record<Key, number>;
        return ({ scalingOf }) => create(scalingOf(of), settings);
      },
    );
}

export const onCluster =
  (factory: CheckFactory): CheckSchema =>
  () =>
    z.literal(true).transform(() => factory);
