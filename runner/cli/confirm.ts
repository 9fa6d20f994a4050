import { createInterface } from 'node:readline/promises';
import { remark } from '../plain/output.ts';
import { ExplainedError, exitCodes, UsageError } from '../support/errors.ts';

/** Says what is about to happen, and resolves only if the user agrees or has passed `--yes`. */
export async function confirm(plan: string, yes = false): Promise<void> {
  if (!yes && !process.stdin.isTTY)
    throw new UsageError(`${plan} There is no terminal to ask in: pass --yes to agree.`);
  remark(plan);
  if (yes) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Go on? [y/N] ').finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new ExplainedError('Nothing was done.', exitCodes.unfinished);
}
