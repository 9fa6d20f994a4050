import { isAbsolute, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { scaffold } from '../../authoring/scaffold.ts';
import { shownPath } from '../../course/problem.ts';
import { say, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';
import { ownName } from '../../support/own-name.ts';

export function newLab(path: string, { json }: { json?: boolean }): ExitCode {
  const dir = resolve(path);
  const files = scaffold(dir);
  if (json) {
    sayJson({ dir, files });
    return exitCodes.passed;
  }
  // Without ./, a folder called 05 would be taken for the course's lab.
  const near = shownPath(dir);
  const lab = quote([isAbsolute(near) || near === '.' ? near : `./${near}`]);
  say(`Wrote ${files.join(', ')} in ${near}. Next:\n`);
  const next = {
    [`lint ${lab}`]: 'find mistakes, without a cluster',
    [`test ${lab} --wrong`]: 'prove its solution and its wrong answers',
    [`run ${lab}`]: 'play it as a learner',
  };
  const width = Math.max(...Object.keys(next).map(({ length }) => length));
  for (const [command, purpose] of Object.entries(next)) say(`  ${ownName()} ${command.padEnd(width)}  # ${purpose}`);
  return exitCodes.passed;
}
