import * as z from 'zod';
import { questionSchemas } from '../../../graders/questions/catalog.ts';
import { type LabFile, labSchema } from '../format.ts';
import { nearest, type Problem, suggest } from '../problem.ts';
import { isMapping, placeholder } from '../read/placeholders.ts';
import type { Source } from '../read/source.ts';
import type { Spot } from '../read/spot.ts';

type Issue = z.core.$ZodIssue;

const action = /(^|[:;.] )(add|use|give|write|name|list|put|remove|did you mean) /i;

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};

/** Validates lab.yaml, and words what the schema says as problems. */
export function checkSchema({ top, placeholders }: Source): { data?: LabFile; problems: Problem[] } {
  // A finished issue no longer says which keys would have been known.
  const knownKeys = new Map<string[], string[]>();
  const error: z.core.$ZodErrorMap = (issue) => {
    if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
      knownKeys.set(issue.keys, Object.keys(issue.inst.shape));
    }
    return undefined;
  };
  const result = labSchema(placeholders.values).safeParse(top.value, { error });
  if (result.success) return { data: result.data, problems: [] };
  const issues = result.error.issues.flatMap(withoutUnions);
  const problems: Problem[] = [];
  /** A misspelt key is also a missing one, and is worth saying once. */
  const explained = new Set<string>();
  for (const { path, keys } of issues.filter((issue) => issue.code === 'unrecognized_keys')) {
    const known = knownKeys.get(keys) ?? [];
    for (const key of keys) {
      const spot = top.at(...path, key);
      const meant = nearest(key, known);
      if (meant) explained.add([...path, meant].join('.'));
      explained.add(path.join('.'));
      const otherwise = known.length > 0 ? `use one of ${known.join(', ')}` : `see ${pageAbout(spot)}`;
      // In `{ why: this, that }` a comma ends the text, and the rest becomes a key.
      const advice = !spot.isGiven && key.includes(' ') ? 'put quotes around text that holds a comma' : otherwise;
      if (!isBarePlaceholder(top.at(...path)))
        problems.push(spot.problem(`unknown key ${key}`, suggest(key, known, advice)));
    }
  }
  for (const issue of issues) {
    const spot = top.at(...issue.path);
    const isUnfilled = isBarePlaceholder(spot) || (spot.text?.search(placeholder) ?? -1) >= 0;
    if (!explained.has(issue.path.join('.')) && !isUnfilled) problems.push(problemOf(issue, spot));
  }
  return { problems };
}

/** YAML reads `{{max}}` without quotes as a mapping whose key is a mapping. */
export const isBarePlaceholder = ({ value }: Spot): boolean => isMapping(value) && Object.hasOwn(value, String({}));

/** Of the ways to write something, the one that the author was evidently trying. */
function withoutUnions(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const branches = issue.errors.map((branch) => branch.flatMap(withoutUnions));
  const isMisfit = ({ code, path }: Issue): boolean => code === 'invalid_type' && path.length === 0;
  const depth = (branch: Issue[]): number => Math.max(...branch.map(({ path }) => path.length));
  const fitting = branches.filter((branch) => !branch.some(isMisfit));
  const [tried = branches[0]] = fitting.sort((a, b) => depth(b) - depth(a) || a.length - b.length);
  return tried?.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function pageAbout({ path }: Spot): string {
  if (path[2] === 'check') return 'docs/checks.md';
  return Object.hasOwn(questionSchemas, path[2] ?? '') ? 'docs/questions.md' : 'docs/lab-format.md';
}

function problemOf(issue: Issue, spot: Spot): Problem {
  const name = spot.path.findLast((key) => typeof key === 'string') ?? 'the file';
  const see = `see ${pageAbout(spot)}`;
  const isOurs = !/^(Invalid (input|option)|Too (small|big))/.test(issue.message);
  if (!isOurs && spot.value === undefined && spot.path.length > 0)
    return spot.problem(`${name} is missing`, `add it; ${see}`);
  if (!isOurs && issue.code === 'invalid_value') {
    const known = issue.values.map(String);
    const written = spot.text ?? 'this';
    return spot.problem(`${name} cannot be ${written}`, suggest(written, known, `write ${known.join(' or ')}`));
  }
  if (!isOurs && issue.code === 'invalid_type') {
    const wanted = typeNames[issue.expected] ?? issue.expected;
    const advice = wanted === 'text' && spot.isGiven ? 'put it in quotes' : `write ${wanted} here; ${see}`;
    return spot.problem(`${name} must be ${wanted}${spot.text ? `, not ${JSON.stringify(spot.value)}` : ''}`, advice);
  }
  if (isOurs && issue.code === 'invalid_format') return spot.problem(`${name} cannot be "${spot.text}"`, issue.message);
  // Checks and questions word their own issues, as a fault and then what to do.
  const cut = issue.message.search(action);
  const [fault, advice] = [issue.message.slice(0, cut), issue.message.slice(cut).replace(/^\W+/, '')];
  if (cut < 0) return spot.problem(`${name}: ${issue.message}`, see);
  const message = cut > 0 ? `${name}: ${fault}` : `${name} is ${spot.isGiven ? 'not valid' : 'missing'}`;
  return spot.problem(message, advice.charAt(0).toLowerCase() + advice.slice(1));
}
