import { basename } from 'node:path';
import { courseDirs, labDirs } from '../../course/folders.ts';
import { lintLab } from '../../course/load-lab.ts';
import { describeProblem } from '../../course/problem.ts';
import { say, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';

const count = (number: number, noun: string): string => `${number || 'No'} ${noun}${number === 1 ? '' : 's'}`;

export function lint(references: string[], { json }: { json?: boolean }): ExitCode {
  const dirs = references.length > 0 ? [...new Set(references.flatMap(labDirs))] : courseDirs();
  const problems = dirs.flatMap((dir) => lintLab(dir).map((problem) => ({ lab: basename(dir), ...problem })));
  if (json) sayJson({ labs: dirs.map((dir) => basename(dir)), problems });
  else
    say(
      [...problems.map(describeProblem), `${count(problems.length, 'problem')} in ${count(dirs.length, 'lab')}.`].join(
        '\n',
      ),
    );
  return problems.length > 0 ? exitCodes.usage : exitCodes.passed;
}
