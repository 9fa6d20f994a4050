import { realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { messageOf, UsageError } from '../support/errors.ts';
import { readTextFile } from '../support/text-file.ts';
import { type LabFile, labSchema, type Values, valuesSchema } from './format.ts';
import type { Lab, Step } from './lab.ts';

export function loadLab(dir: string): Lab {
  const { values, steps, right, recap, ...facts } = parseLabFile(join(dir, 'lab.yaml'));
  const lesson = (file: string): string => fill(readInside(dir, file), values, join(dir, file));
  const filled = (text: string): string => fill(text, values, join(dir, 'lab.yaml'));
  const firstId = steps[0]?.id ?? '';
  const toStep = ({ text, wrong, ...step }: LabFile['steps'][number], index: number): Step => {
    const acting = steps.findLast((earlier, at) => at <= index && earlier.solution)?.id ?? firstId;
    return {
      ...step,
      lesson: lesson(text),
      wrong: wrong.map((answer) => ({ ...answer, from: answer.from ?? acting })),
    };
  };
  return {
    ...facts,
    id: basename(dir),
    dir,
    goal: filled(facts.goal),
    needsCluster: true,
    steps: steps.map(toStep),
    right: right.map((answer) => ({ ...answer, from: answer.from ?? firstId })),
    recap: lesson(recap),
  };
}

function parseLabFile(file: string): LabFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readTextFile(file), { lineCounter, prettyErrors: false });
  const place = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`;
  const refuse = (problems: string[]): never => {
    throw new UsageError(`${problems.join('\n')}\nCorrect the file and try again.`);
  };
  const problemAt = (path: PropertyKey[], message: string): string => {
    const nodes = path.map((_, cut) => document.getIn(path.slice(0, path.length - cut), true));
    return `${place(nodes.find(isNode)?.range?.[0])}: ${[path.join('.'), message].filter(Boolean).join(': ')}`;
  };
  if (document.errors.length > 0) refuse(document.errors.map((error) => `${place(error.pos[0])}: ${error.message}`));
  let data: { values?: unknown } | null = null;
  try {
    data = document.toJS();
  } catch (error) {
    refuse([`${file}: ${messageOf(error)}`]);
  }
  const result = labSchema(valuesSchema.safeParse(data?.values).data ?? {}).safeParse(data);
  if (!result.success) return refuse(result.error.issues.map(({ path, message }) => problemAt(path, message)));
  const ids = result.data.steps.map((step) => step.id);
  const problems = result.data.steps.flatMap(({ id, after, wrong }, index) => [
    ...(ids.indexOf(id) < index ? [problemAt(['steps', index, 'id'], `another step is called ${id}`)] : []),
    ...[...after, ...wrong.flatMap(({ from }) => from ?? [])]
      .filter((other) => !ids.slice(0, index + 1).includes(other))
      .map((other) => problemAt(['steps', index], `no earlier step is called ${other}`)),
  ]);
  return problems.length > 0 ? refuse(problems) : result.data;
}

function readInside(dir: string, file: string): string {
  const path = resolve(dir, file);
  const text = readTextFile(path);
  if (realpathSync(path).startsWith(realpathSync(dir) + sep)) return text;
  throw new UsageError(
    `${join(dir, 'lab.yaml')} names ${file}, which is outside the lab's folder. Move the file into it.`,
  );
}

/** Lessons take their numbers from the values that the checks use. */
function fill(text: string, values: Values, file: string): string {
  return text.replace(/\{\{\s*(\w+)\s*\}\}/g, (placeholder, key: string) => {
    if (Object.hasOwn(values, key)) return String(values[key]);
    throw new UsageError(
      `${file} uses ${placeholder}, and the lab has no such value. Add ${key} under values in lab.yaml.`,
    );
  });
}
