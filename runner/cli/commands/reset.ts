import { resetLab } from '../../attempt/learner-files.ts';
import { findLab } from '../../course/course.ts';
import { say, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';

export async function reset(reference: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const lab = findLab(reference);
  await resetLab(lab);
  if (json) sayJson({ lab: lab.id });
  else say(`${lab.id} starts from its first step next time, with fresh files. You keep your XP.`);
  return exitCodes.passed;
}
