import { lstatSync } from 'node:fs';
import { CORE_SCHEMA, load, YAMLException } from 'js-yaml';
import { UsageError } from '../../support/errors.ts';
import { readTextFile } from '../../support/text-file.ts';
import { BrokenLab, type Problem } from '../problem.ts';

/** With every alias written out. The course's labs use a few hundred entries, nested under ten deep. */
export const yamlLimits = { depth: 50, entries: 20_000, characters: 1024 * 1024 };

export function readLabText(file: string, limitMiB?: number): string {
  try {
    return readTextFile(file, limitMiB);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new BrokenLab([{ file, line: 1, message: 'this file cannot be read', suggestion: error.message }]);
  }
}

export function syntaxProblem(file: string, error: unknown): Problem {
  if (!(error instanceof YAMLException)) throw error;
  const advice: [RegExp, string][] = [
    [/maxDepth/, 'nest it less deeply'],
    [/duplicated/, 'keep one of the two'],
    [/^tab /, 'indent with spaces'],
    [/single document/, 'remove the --- line'],
    [/\| ```/, 'remove the ``` lines, which belong to Markdown'],
    [/:\u00A0/, 'a no-break space follows a colon, here or above: type an ordinary space'],
  ];
  const usual = 'check the indentation here and just above, and quote text that holds ": " or starts with a sign';
  const evidence = `${error.reason}\n${error.mark?.snippet}`;
  const suggestion = advice.find(([pattern]) => pattern.test(evidence))?.[1] ?? usual;
  return { file, line: (error.mark?.line ?? 0) + 1, message: `this is not YAML: ${error.reason}`, suggestion };
}

/** A few lines of aliases can stand for gigabytes, so this stops counting at the first limit that is passed. */
export function excessIn(data: unknown, most = yamlLimits): string | undefined {
  const used = { depth: 0, entries: 0, characters: 0 };
  const limits = Object.keys(used) as (keyof typeof used)[];
  const visit = (value: unknown, depth: number): keyof typeof used | undefined => {
    used.depth = depth;
    used.entries += 1;
    if (typeof value === 'string') used.characters += value.length;
    let passed = limits.find((limit) => used[limit] > most[limit]);
    if (typeof value !== 'object' || value === null) return passed;
    for (const inner of Object.values(value)) passed ??= visit(inner, depth + 1);
    return passed;
  };
  const passed = visit(data, 0);
  if (!passed) return undefined;
  const limit = `${most[passed].toLocaleString('en')} ${passed === 'depth' ? 'levels of nesting' : passed}`;
  return `with its aliases written out, this is past the limit of ${limit}`;
}

/** A lab.yaml as plain data within the limits, by the quicker of the two YAML libraries. */
export function readLabYaml(file: string): { text: string; data: unknown } {
  // A link could lead out of the lab, and a pipe would never end.
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) {
    const suggestion = 'name it lab.yaml, in lower case, and make it a file and not a link';
    throw new BrokenLab([{ file, line: 1, message: 'there is no such file', suggestion }]);
  }
  const text = readLabText(file);
  let data: unknown;
  try {
    data = load(text, { schema: CORE_SCHEMA });
  } catch (error) {
    throw new BrokenLab([syntaxProblem(file, error)]);
  }
  const message = excessIn(data);
  if (!message) return { text, data };
  throw new BrokenLab([{ file, line: 1, message, suggestion: 'use fewer aliases, or split the lab' }]);
}
