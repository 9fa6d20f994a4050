import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { EnvironmentError } from '../support/errors.ts';
import type { Access, Pace, Share, SharedAccess } from './backend.ts';
import type { BackendName } from './backends.ts';

/** Written before a cluster starts, so that a half-started one can be removed too. */
export interface ClusterRecord {
  format: 1;
  id: string;
  backend: BackendName;
  pace: Pace;
  /** Present once it has started. */
  access?: Access | SharedAccess;
  share?: Share;
  /** The process of the `try` or `test` that it belongs to. */
  ownerPid?: number;
}

export const clusterDirOf = (home: string): string => join(home, 'cluster');
const fileIn = (dir: string): string => join(dir, 'cluster.json');

/** The homes of `try` and `test` are in a folder of this name, and each is named for its process. */
export const scratchFolder = 'scratch';
/** Containers can share a home, and a process id means nothing outside its own. */
const pidSpace = statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0;
export const scratchPrefix = `run-${process.pid}-${pidSpace}-`;

/** The process that a scratch home belongs to, and with it any cluster that a script starts there. */
export function ownerOf(home: string): number | undefined {
  const [, pid, space] = /^run-(\d+)-(\d+)-/.exec(basename(home)) ?? [];
  return basename(dirname(home)) === scratchFolder && Number(space) === pidSpace ? Number(pid) : undefined;
}

export function readRecord(dir: string): ClusterRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(fileIn(dir), 'utf8')) as ClusterRecord;
    if (record.format !== 1) throw new Error(`its format is ${record.format}`);
    return record;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new EnvironmentError(`Cannot use ${fileIn(dir)}: ${message}. Upgrade scalelab, or delete the folder ${dir}.`);
  }
}

export async function writeRecord(dir: string, record: ClusterRecord): Promise<void> {
  const { writeAtomically } = await import('../support/atomic-write.ts');
  await writeAtomically(fileIn(dir), JSON.stringify(record), { mode: 0o600 });
}
