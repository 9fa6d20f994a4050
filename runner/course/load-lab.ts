import { buildLab } from './build-lab.ts';
import type { Lab } from './lab.ts';
import { BrokenLab, describeProblem, type Problem } from './problem.ts';
import { Source } from './read/source.ts';
import { commandFiles } from './rules/commands.ts';
import { namedFiles, placeholders } from './rules/files.ts';
import { lessonNesting, lessonSizes } from './rules/lessons.ts';
import { manifests } from './rules/manifests.ts';
import { checkSchema } from './rules/schema.ts';
import { solutions, stepKinds, stepOrder } from './rules/steps.ts';

type Rule = (source: Source) => Iterable<Problem>;

/** With any of these broken, the lab would not mean what its author wrote. */
const essential: Rule[] = [({ problems }) => problems, stepOrder, stepKinds, namedFiles, placeholders, lessonSizes];
/** These foresee what running the lab would show. They read every script and manifest, and keep no lab from opening. */
const foreseeing: Rule[] = [solutions, commandFiles, manifests, lessonNesting];

/** What `find` yields, and what it throws when a file cannot be read any further. */
function gather(find: () => Iterable<Problem>): Problem[] {
  const problems: Problem[] = [];
  try {
    for (const problem of find()) problems.push(problem);
  } catch (error) {
    if (!(error instanceof BrokenLab)) throw error;
    problems.push(...error.problems);
  }
  return problems;
}

/** Throws a BrokenLab with every problem that the rules find, in the order of their files and lines. */
function inspect(dir: string, rules: Rule[]): Lab {
  const source = new Source(dir);
  const { data, problems } = checkSchema(source);
  const apply = (chosen: Rule[]): Problem[] => chosen.flatMap((rule) => gather(() => rule(source)));
  const found = [...problems, ...apply(rules)];
  if (data && found.length === 0) return buildLab(source, data);
  const all = [...found, ...apply(foreseeing.filter((rule) => !rules.includes(rule)))];
  const distinct = [...new Map(all.map((problem) => [describeProblem(problem), problem])).values()];
  throw new BrokenLab(distinct.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line));
}

/** Neither this nor `lintLab` runs any of the lab's code. */
export const loadLab = (dir: string): Lab => inspect(dir, essential);

export function lintLab(dir: string): Problem[] {
  return gather(() => {
    inspect(dir, [...essential, ...foreseeing]);
    return [];
  });
}
