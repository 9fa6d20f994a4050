import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

const userFolders = (): ReturnType<typeof envPaths> => envPaths('scalelab', { suffix: '' });

/** Progress, clusters, working copies and recordings. */
export function homeDir(): string {
  return resolve(process.env.SCALELAB_HOME || userFolders().data);
}

/** A home's working copy of a lab. */
export function workDirIn(home: string, lab: { key: string }): string {
  return join(home, 'labs', lab.key);
}

/** Downloaded tools, shared by every home. */
export function cacheDir(): string {
  return userFolders().cache;
}

/** A file that ships with scalelab, such as `packagePath('dist', 'workload.mjs')`. */
export function packagePath(...parts: string[]): string {
  // This module sits at one depth in the source and at another in the bundle.
  let root = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(root, 'package.json')) && root !== dirname(root)) root = dirname(root);
  return join(root, ...parts);
}
