import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { packagePath } from '../support/paths.ts';
import { readTextFile } from '../support/text-file.ts';
import type { Lab } from './lab.ts';
import { listLabFiles } from './read/lab-files.ts';

const authorsFiles = /^lab\.(yaml|schema\.json)$/;
const lessonFiles = /\.md$/i;
const answerFiles = /^(wrong|right)\//;

export interface CopyOptions {
  /** Rehearsals need the lab's right and wrong answers. Learners do not. */
  withAnswers: boolean;
  /** Add-ons are ours and not the lab's, so the pace may tune them. */
  fast: boolean;
}

/** Gives `dir` the lab's files that it lacks. What the learner has edited stays. */
export function fillWorkingCopy(lab: Lab, dir: string, { withAnswers, fast }: CopyOptions): void {
  const put = (file: string, content: string | Buffer, mode: number): void => {
    const path = join(dir, file);
    mkdirSync(dirname(path), { recursive: true });
    // A file that a full disk or a kill had cut short would pass for the learner's edit.
    writeFileSync(`${path}.draft`, content, { mode });
    renameSync(`${path}.draft`, path);
  };
  const has = (file: string): boolean => existsSync(join(dir, file));
  // The learner's editor may have saved a script with CRLF, or without its run bit.
  const mend = (file: string): void => {
    if (!scripts.has(file)) return;
    for (const [, text] of scriptIn(dir, file)) put(file, text, 0o755);
  };
  mkdirSync(dir, { recursive: true });
  const files = listLabFiles(lab.dir).files.filter((file) => !authorsFiles.test(file));
  const scripts = new Map(files.flatMap((file) => scriptIn(lab.dir, file)));
  const withheld = new Set(files.filter((file) => lessonFiles.test(file) || (answerFiles.test(file) && !withAnswers)));
  releaseNeeded(withheld, lab, scripts);
  for (const file of files.filter((one) => !withheld.has(one))) {
    const [source, script] = [join(lab.dir, file), scripts.get(file)];
    if (has(file)) mend(file);
    else if (script === undefined) put(file, readFileSync(source), (statSync(source).mode & 0o777) | 0o644);
    else put(file, script, 0o755);
  }
  for (const file of lab.addons.map((addon) => `${addon}.yaml`).filter((one) => !has(one))) {
    const manifest = readTextFile(packagePath('tilt', file));
    put(file, fast ? manifest.replace('--metric-resolution=15s', '--metric-resolution=10s') : manifest, 0o644);
  }
}

/** A checkout on Windows or from a zip file may have given a script CRLF or a BOM, or lost its run bit. */
function scriptIn(dir: string, file: string): [file: string, text: string][] {
  const text = readTextFile(join(dir, file), Number.POSITIVE_INFINITY).replace(/^\s+(?=#!)/, '');
  return /\.sh$/i.test(file) || text.startsWith('#!') ? [[file, text]] : [];
}

/** Takes out of `withheld` what the steps' own commands name, or the scripts that the learner has. */
function releaseNeeded(withheld: Set<string>, lab: Lab, scripts: Map<string, string>): void {
  const commands = lab.steps.flatMap(({ setup, solution, retry, edit, look }) => [
    setup,
    solution,
    retry,
    edit,
    ...look,
  ]);
  const callers = [...scripts].filter(([file]) => !withheld.has(file));
  callers.push(['lab.yaml', commands.join('\n')]);
  for (const [caller, text] of callers) {
    // A name may end in a variable or a pattern, or be a folder's.
    const starts = text.match(/\b(wrong|right)\/[\w./-]*/g) ?? [];
    for (const file of withheld) {
      const isNamed = text.includes(posix.relative(posix.dirname(caller), file));
      if (!isNamed && !starts.some((start) => file.startsWith(start))) continue;
      withheld.delete(file);
      callers.push([file, scripts.get(file) ?? '']);
    }
  }
}
