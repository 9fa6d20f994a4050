import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../support/paths.ts';
import { readTextFile } from '../support/text-file.ts';
import type { Lab } from './lab.ts';

const lessonFiles = /^lab\.yaml$|\.md$/;
const answerFiles = /^(wrong|right)[/\\]/;

export interface CopyOptions {
  /** Rehearsals need the lab's right and wrong answers. Learners do not. */
  withAnswers: boolean;
  /** Add-ons are ours and not the lab's, so the pace may tune them. */
  fast: boolean;
}

/** Gives `dir` the lab's files that it lacks. What the learner has edited stays. */
export function fillWorkingCopy(lab: Lab, dir: string, { withAnswers, fast }: CopyOptions): void {
  const put = (file: string, content: () => string | Buffer, mode: number): void => {
    const path = join(dir, file);
    if (existsSync(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content(), { mode });
  };
  mkdirSync(dir, { recursive: true });
  for (const file of readdirSync(lab.dir, { recursive: true, encoding: 'utf8' })) {
    const source = join(lab.dir, file);
    const stats = statSync(source);
    if (!stats.isFile() || lessonFiles.test(file) || (answerFiles.test(file) && !withAnswers)) continue;
    // A checkout on Windows or from a zip file may have given a script CRLF, or lost its run bit.
    if (file.endsWith('.sh')) put(file, () => readTextFile(source), 0o755);
    else put(file, () => readFileSync(source), stats.mode | 0o644);
  }
  for (const file of lab.addons.map((addon) => `${addon}.yaml`)) {
    const manifest = readTextFile(packagePath('tilt', file));
    put(file, () => (fast ? manifest.replace('--metric-resolution=15s', '--metric-resolution=10s') : manifest), 0o644);
  }
}
