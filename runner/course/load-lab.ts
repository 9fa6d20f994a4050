import { existsSync, realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { questionSchemas, reading } from '../../graders/questions/catalog.ts';
import { answerCheck } from '../../graders/questions/check.ts';
import type { Question } from '../../graders/questions/question.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { readTextFile } from '../support/text-file.ts';
import { keyOf } from './folders.ts';
import { type LabFile, labSchema, type Values, valuesSchema } from './format.ts';
import type { Answer, Lab, Origin, Step } from './lab.ts';

type StepFile = LabFile['steps'][number];

export function loadLab(dir: string): Lab {
  const { data, origin } = parseLabFile(join(dir, 'lab.yaml'));
  const { values, steps, right, recap, namespace, ...facts } = data;
  const id = basename(dir);
  const lesson = (file: string | undefined, usual: string): string => {
    if (file === undefined && !existsSync(join(dir, usual))) return '';
    return fill(readInside(dir, file ?? usual), values, join(dir, file ?? usual));
  };
  const firstId = steps[0]?.id ?? '';
  const toStep = ({ text, title, check, wrong, right, ...step }: StepFile, index: number): Step => {
    const question = check ? undefined : (questionsOf(step)[0] ?? reading);
    const acting = steps.findLast((earlier, at) => at <= index && earlier.solution)?.id ?? firstId;
    const from = question ? step.id : acting;
    return {
      ...step,
      ...origin(['steps', index]),
      title: title ?? step.id.replace(/^./, (first) => first.toUpperCase()).replaceAll('-', ' '),
      lesson: lesson(text, `${step.id}.md`),
      question,
      check: check ?? answerCheck(step.id, question ?? reading),
      solution: step.solution ?? question?.solution,
      wrong: [...wrong, ...(question?.wrong ?? [])].map((answer, at) => ({
        ...toAnswer(answer, from, origin(['steps', index, 'wrong', at])),
        reason: answer.reason,
      })),
      right: right.map((answer, at) => toAnswer(answer, from, origin(['steps', index, 'right', at]))),
    };
  };
  return {
    ...facts,
    id,
    key: keyOf(dir),
    dir,
    namespace: namespace ?? 'lab',
    needsCluster: steps.some(({ check, setup }) => check || setup),
    steps: steps.map(toStep),
    right: right.map((answer, at) => toAnswer(answer, firstId, origin(['right', at]))),
    recap: lesson(recap, 'recap.md'),
  };
}

const toAnswer = ({ why, run, answer, from }: LabFile['right'][number], usualFrom: string, origin: Origin): Answer => ({
  ...origin,
  why,
  play: run ?? answer ?? '',
  from: from ?? usualFrom,
});

const questionsOf = (step: object): Question[] =>
  Object.entries(step).flatMap(([key, value]) => (Object.hasOwn(questionSchemas, key) && value ? [value] : []));

function parseLabFile(file: string): { data: LabFile; origin(path: PropertyKey[]): Origin } {
  const lineCounter = new LineCounter();
  const document = parseDocument(readTextFile(file), { lineCounter, prettyErrors: false });
  const place = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`;
  const refuse = (problems: string[]): never => {
    throw new UsageError(`${problems.join('\n')}\nCorrect the file and try again.`);
  };
  const origin = (path: PropertyKey[]): Origin => {
    const nodes = path.map((_, cut) => document.getIn(path.slice(0, path.length - cut), true));
    return { file, line: lineCounter.linePos(nodes.find(isNode)?.range?.[0] ?? 0).line };
  };
  const problemAt = (path: PropertyKey[], message: string): string =>
    `${file}:${origin(path).line}: ${[path.join('.'), message].filter(Boolean).join(': ')}`;
  if (document.errors.length > 0) refuse(document.errors.map((error) => `${place(error.pos[0])}: ${error.message}`));
  let data: { values?: unknown } | null = null;
  try {
    data = document.toJS();
  } catch (error) {
    refuse([`${file}: ${messageOf(error)}`]);
  }
  const values = valuesSchema.safeParse(data?.values).data ?? {};
  const result = labSchema(values).safeParse(fillAll(data, values, file));
  if (!result.success) return refuse(result.error.issues.map(({ path, message }) => problemAt(path, message)));
  const ids = result.data.steps.map((step) => step.id);
  const problems = result.data.steps.flatMap(({ id, after, wrong }, index) => [
    ...(ids.indexOf(id) < index ? [problemAt(['steps', index, 'id'], `another step is called ${id}`)] : []),
    ...[...after, ...wrong.flatMap(({ from }) => from ?? [])]
      .filter((other) => !ids.slice(0, index + 1).includes(other))
      .map((other) => problemAt(['steps', index], `no earlier step is called ${other}`)),
  ]);
  return problems.length > 0 ? refuse(problems) : { data: result.data, origin };
}

function readInside(dir: string, file: string): string {
  const path = resolve(dir, file);
  const text = readTextFile(path);
  if (realpathSync(path).startsWith(realpathSync(dir) + sep)) return text;
  throw new UsageError(
    `${join(dir, 'lab.yaml')} names ${file}, which is outside the lab's folder. Move the file into it.`,
  );
}

/** Lessons take their numbers from the values that the checks use. `{{end}}` and `{{else}}` belong to kubectl. */
function fill(text: string, values: Values, file: string): string {
  return text.replace(/\{\{\s*(?!end\b|else\b)(\w+)\s*\}\}/g, (placeholder, key: string) => {
    if (Object.hasOwn(values, key)) return String(values[key]);
    throw new UsageError(
      `${file} uses ${placeholder}, and the lab has no such value. Add ${key} under values in lab.yaml.`,
    );
  });
}

/** The same for every string in lab.yaml. One that is only a placeholder takes the value's type. */
function fillAll(data: unknown, values: Values, file: string): unknown {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value !== 'string') return value;
    const text = fill(value, values, file);
    return values[/^\{\{\s*(\w+)\s*\}\}$/.exec(value)?.[1] ?? ''] ?? text;
  });
}
