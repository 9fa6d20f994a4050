import { existsSync } from 'node:fs';
import { copyFile, stat, truncate } from 'node:fs/promises';
import { isRunning } from '../../support/is-running.ts';
import { files, logFile } from './layout.ts';
import { components, type Plan } from './plan.ts';

const everyMs = 1000;
const logLimitBytes = 5_000_000;

/** Keeps the logs small, and notices when the cluster's owner ends, or its folder goes and nobody could find the host. */
export function keepHouse({ ownerPid }: Plan, onAbandoned: () => void): void {
  setInterval(() => {
    if (!existsSync(files.logs) || (ownerPid && !isRunning(ownerPid))) onAbandoned();
    // A full disk is no reason to stop the cluster.
    for (const program of ['host', ...components]) rotate(logFile(program)).catch(() => {});
  }, everyMs);
}

async function rotate(file: string): Promise<void> {
  if ((await stat(file)).size < logLimitBytes) return;
  // The writer keeps the file open, so it is emptied in place.
  await copyFile(file, `${file}.old`).finally(() => truncate(file));
}
