import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { courseDirs } from '../course/folders.ts';
import type { Lab } from '../course/lab.ts';
import { remark } from '../plain/output.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import { UsageError } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';

function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<boolean>((resolve) => {
    terminal.on('close', () => resolve(false));
    terminal.question(`${question} [y/N] `, (reply) => resolve(/^y(es)?$/i.test(reply.trim())));
  }).finally(() => terminal.close());
}

const folderOf = (lab: Lab): string => realpathSync.native(lab.dir);
const recordOf = (lab: Lab): string => join(homeDir(), 'trusted', lab.key);

function isTrusted(lab: Lab): boolean {
  if (courseDirs().some((own) => realpathSync.native(own) === folderOf(lab))) return true;
  return existsSync(recordOf(lab)) && readFileSync(recordOf(lab), 'utf8') === folderOf(lab);
}

/** A lab's scripts are code, so one from outside the course runs only once the user has agreed to its folder. */
export async function ensureTrusted(labs: Lab[], agreed: boolean): Promise<void> {
  const strangers = labs.filter((lab) => !isTrusted(lab));
  if (strangers.length > 0 && !agreed) {
    const folders = strangers.map((lab) => `  ${folderOf(lab)}\n`).join('');
    const warning = `Not part of the course:\n${folders}A lab's commands and scripts run as you, with all your access.`;
    if (!process.stdin.isTTY || !process.stderr.isTTY) {
      throw new UsageError(`${warning} Read them, and if you trust them add --yes.`);
    }
    remark(warning);
    if (!(await confirm('Do you trust them?'))) throw new UsageError('Nothing was run. Read the files, and try again.');
  }
  for (const lab of strangers) await writeAtomically(recordOf(lab), folderOf(lab));
}
