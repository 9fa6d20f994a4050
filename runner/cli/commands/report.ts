import { statSync } from 'node:fs';
import { remark, say } from '../../plain/output.ts';
import { reportOn } from '../../reports/page/page.ts';
import { writeOutput } from '../../reports/write-output.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';
import { labSource } from '../recorded-lab.ts';

export async function report(file: string, { lab, output }: { lab?: string; output: string }): Promise<ExitCode> {
  const { html, notes } = await reportOn(file, await labSource(lab));
  const [from, to] = [file, output].map((path) => statSync(path, { throwIfNoEntry: false, bigint: true }));
  if (from?.ino === to?.ino && from?.dev === to?.dev) {
    throw new UsageError(`${output} is the recording itself. Give -o another file, such as report.html.`);
  }
  await writeOutput(output, html);
  for (const note of notes) remark(note);
  say(`Wrote ${output}`);
  return exitCodes.passed;
}
