import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { packagePath } from '../../support/paths.ts';
import { type Problem, suggest } from '../problem.ts';
import { placeholder } from '../read/placeholders.ts';
import { lessonOf, type Source } from '../read/source.ts';
import { isBarePlaceholder } from './schema.ts';

export const leavesFolder = (file: string): boolean => /^(\/|\.\.(\/|$))/.test(posix.normalize(file));

/** What is wrong with naming a file that is not among `files`, and what to do about it. */
export function missingFile(file: string, files: string[]): [message: string, suggestion: string] {
  if (leavesFolder(file))
    return [`${file} is outside the lab's folder`, 'move it there, and name it by a relative path'];
  const path = posix.normalize(file);
  const moved = files.find((other) => posix.basename(other) === posix.basename(path));
  return [`the lab has no file ${file}`, moved ? `did you mean ${moved}?` : suggest(path, files, 'create it')];
}

/** The files that lab.yaml names outright. */
export function* namedFiles(source: Source): Iterable<Problem> {
  const { top, steps, files } = source;
  for (const owner of [...steps, top]) {
    const { spot, file } = lessonOf(owner);
    const isMeant = spot.text !== undefined || files.some((other) => other.toLowerCase() === file);
    if (isMeant && !source.has(file)) yield spot.problem(...missingFile(file, files));
  }
  for (const step of steps) {
    for (const module of step.at('check').all.filter(({ path }) => path.at(-1) === 'module')) {
      if (module.text && !source.has(module.text)) yield module.problem(...missingFile(module.text, files));
    }
    const edit = step.at('edit');
    if (edit.text && leavesFolder(edit.text)) yield edit.problem(...missingFile(edit.text, files));
  }
  const addons = readdirSync(packagePath('tilt')).flatMap((file) => /^(.+)\.yaml$/.exec(file)?.[1] ?? []);
  for (const spot of top.at('addons').items) {
    if (!spot.text || addons.includes(spot.text)) continue;
    yield spot.problem(`there is no add-on ${spot.text}`, suggest(spot.text, addons, `use ${addons.join(' or ')}`));
  }
}

export function* placeholders(source: Source): Iterable<Problem> {
  const keys = Object.keys(source.placeholders.values);
  const unknownIn = (text: string): RegExpExecArray[] => {
    const uses = [...text.matchAll(placeholder)].filter(
      ([, key = '']) => !Object.hasOwn(source.placeholders.values, key),
    );
    return [...new Map(uses.reverse().map((use) => [use[1], use])).values()].slice(-100);
  };
  const unknown = ([written, key = '']: RegExpExecArray): [string, string] => [
    `the lab has no such value as ${written}`,
    suggest(key, keys, `add ${key} under values in lab.yaml`),
  ];
  for (const spot of source.top.all) {
    if (isBarePlaceholder(spot)) yield spot.problem('YAML takes this placeholder for a mapping', 'put it in quotes');
    for (const use of unknownIn(spot.text ?? '')) yield spot.problem(...unknown(use), use[0]);
  }
  for (const file of source.lessons) {
    for (const use of unknownIn(source.read(file))) yield source.problemIn(file, use.index, ...unknown(use));
  }
}
