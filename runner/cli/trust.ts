import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isOutside } from '../course/folders.ts';
import type { Summary } from '../course/summary.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import { homeDir } from '../support/paths.ts';
import { confirm } from './confirm.ts';

const folderOf = (lab: Summary): string => realpathSync.native(lab.dir);
const recordOf = (lab: Summary): string => join(homeDir(), 'trusted', lab.key);

function isTrusted(lab: Summary): boolean {
  if (!isOutside(lab)) return true;
  return existsSync(recordOf(lab)) && readFileSync(recordOf(lab), 'utf8') === folderOf(lab);
}

/** A lab's scripts are code, so one from outside the course runs only once the user has agreed to its folder. */
export async function ensureTrusted(labs: Summary[], agreed?: boolean): Promise<void> {
  const strangers = labs.filter((lab) => !isTrusted(lab));
  if (strangers.length === 0) return;
  const folders = strangers.map(folderOf).join(', ');
  await confirm(
    `Not part of the course: ${folders}. A lab's commands and scripts run as you, so read them first.`,
    agreed,
  );
  for (const lab of strangers) await writeAtomically(recordOf(lab), folderOf(lab));
}
