import { realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as z from 'zod';
import * as api from '../../graders/api.ts';
import type { CheckFactory } from '../../graders/checks/check.ts';
import { authoredCheck, type Finding, type Grader } from '../../graders/checks/temporal/authored.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import type { Lab, Step } from './lab.ts';

const graderShape = z.object({
  watch: z.array(z.string().regex(/^[a-z][a-z0-9.-]*$/i)).min(1),
  expected: z.string(),
  start: z.function(),
});

const findingShape = z.union([
  z.object({ status: z.literal('passed'), reason: z.literal('passed'), seen: z.string(), moving: z.literal(false) }),
  z.object({
    status: z.enum(['pending', 'failed', 'inconclusive']),
    reason: z.string(),
    seen: z.string(),
    next: z.string(),
    moving: z.boolean(),
  }),
]);

function brokenGrader(path: string, cause: unknown): UsageError {
  const line = cause instanceof Error ? (/^:\d+/.exec(cause.stack?.split(path)[1] ?? '')?.[0] ?? '') : '';
  const message = `The grader ${path}${line} failed: ${messageOf(cause).trim()}\nCorrect the file and try again.`;
  return new UsageError(message, { cause });
}

function asFinding(result: unknown): Finding {
  // An async judge is refused here, and its rejection must not end the process first.
  if (result instanceof Promise) result.catch(() => {});
  const { data } = findingShape.safeParse(result);
  if (data) return data;
  throw new Error('its judge must return passed(), failed(), notYet(), underway() or inconclusive(), and not be async');
}

/** Whatever the grader does wrong ends the attempt with an error that names its file. */
function guarded(grader: Grader, path: string): Grader {
  const guard = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw brokenGrader(path, error);
    }
  };
  const start: Grader['start'] = () => {
    const judge = guard(() => grader.start());
    return (cluster) => guard(() => asFinding(judge(cluster)));
  };
  return { watch: grader.watch, expected: grader.expected, start };
}

async function loadGrader(dir: string, file: string): Promise<CheckFactory> {
  const root = realpathSync(dir);
  const path = join(root, file);
  try {
    if (!realpathSync(path).startsWith(root + sep)) throw new Error("it is outside the lab's folder");
    const { createJiti } = await import('jiti/static');
    const jiti = createJiti(path, { virtualModules: { scalelab: api }, fsCache: false, moduleCache: false });
    const grader = await jiti.import<Grader>(path, { default: true });
    if (graderShape.safeParse(grader).success) return authoredCheck(guarded(grader, path));
    throw new Error('it must export default defineGrader({ watch, expected, start })');
  } catch (error) {
    throw brokenGrader(path, error);
  }
}

/** Runs the lab's own code. Call it only for a lab that the user has chosen to run, never because a recording names it. */
export async function withGraderModules(lab: Lab): Promise<Lab> {
  const modules = new Map<string, CheckFactory>();
  for (const file of new Set(lab.steps.flatMap(({ check }) => check.modules ?? []))) {
    modules.set(file, await loadGrader(lab.dir, file));
  }
  const supplied = (step: Step): Step => ({ ...step, check: (context) => step.check({ ...context, modules }) });
  return modules.size > 0 ? { ...lab, steps: lab.steps.map(supplied) } : lab;
}
