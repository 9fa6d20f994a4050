import { resolve } from 'node:path';
import { exitCodeOf, outcomeOf } from '../../attempt/outcome.ts';
import { seedToReach } from '../../course/arrange.ts';
import { findLab } from '../../course/course.ts';
import { outcomeLine } from '../../plain/outcome-line.ts';
import { relay, remark, say, sayJson } from '../../plain/output.ts';
import { passPrinter, verdictLines } from '../../plain/verdict-lines.ts';
import type { Rehearsal } from '../../play/rehearsal.ts';
import { rehearse } from '../../play/rehearse.ts';
import { Disproof, playUpTo } from '../../play/solutions.ts';
import { type ExitCode, UsageError } from '../../support/errors.ts';
import { ensureRunnable } from '../../support/snippet.ts';
import { readTextFile } from '../../support/text-file.ts';
import type { AttemptOptions } from '../options.ts';
import { rehearsalOptions } from '../rehearsal-options.ts';

interface TryOptions extends AttemptOptions {
  from?: string;
  record?: string;
  seed?: number;
}

export async function tryScript(reference: string, file: string, options: TryOptions): Promise<ExitCode> {
  const lab = findLab(reference);
  const script = readTextFile(file);
  ensureRunnable(script, file);
  const ids = lab.steps.map(({ id }) => id);
  const from = options.from?.toLowerCase();
  if (from !== undefined && !ids.includes(from)) {
    throw new UsageError(`${lab.id} has no step "${from}". Give --from one of ${ids.join(', ')}.`);
  }
  const print = options.json ? remark : say;
  const settings = {
    ...(await rehearsalOptions(options)),
    seed: options.seed ?? seedToReach(lab, from ?? ''),
    record: options.record && resolve(options.record),
  };

  async function play(rehearsal: Rehearsal): Promise<void> {
    if (from) await playUpTo(rehearsal, from);
    const exitCode = await rehearsal.attempt.run(script, { name: resolve(file), onOutput: relay });
    if (exitCode !== 0 && !rehearsal.signal.aborted) remark(`${file} exited with ${exitCode}. Grading goes on.`);
    await rehearsal.settle();
  }

  return rehearse(lab, settings, async (rehearsal) => {
    const { attempt } = rehearsal;
    const printPasses = passPrinter(print);
    attempt.on('change', () => printPasses(rehearsal.steps));
    await play(rehearsal).catch((error) => {
      if (!(error instanceof Disproof)) throw error;
      remark(`The lab's own solutions did not reach ${from}, so the script did not run. ${error.message}`);
    });
    if (rehearsal.signal.aborted)
      remark(settings.signal.aborted ? 'Stopped before the end.' : 'Time ran out: see --timeout.');
    printPasses(rehearsal.steps);
    for (const state of rehearsal.steps) if (state.verdict.status !== 'passed') print(verdictLines(state));
    const outcome = outcomeOf(lab, attempt.backend, rehearsal.steps);
    if (options.json) sayJson(outcome);
    else say(outcomeLine(outcome));
    return exitCodeOf(outcome.steps);
  });
}
