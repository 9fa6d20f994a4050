import { exitCodeOf, outcomeOf } from '../../attempt/outcome.ts';
import { outcomeLine } from '../../plain/outcome-line.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { verdictLines } from '../../plain/verdict-lines.ts';
import { regrade } from '../../reports/regrade.ts';
import type { ExitCode } from '../../support/errors.ts';
import { labSource } from '../recorded-lab.ts';

export async function grade(file: string, options: { lab?: string; json?: boolean }): Promise<ExitCode> {
  const { header, story, notes } = await regrade(file, await labSource(options.lab));
  const outcome = outcomeOf(story.lab, header.backend, story.steps);
  for (const note of notes) remark(note);
  if (options.json) sayJson({ ...outcome, ...(notes.length > 0 && { notes }) });
  else say([...story.steps.map(verdictLines), outcomeLine(outcome)].join('\n'));
  return exitCodeOf(outcome.steps);
}
