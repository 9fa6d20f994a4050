// Makes a checkout runnable: installs and builds whatever is missing or stale. Runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const installed = 'node_modules/.package-lock.json';
if (changedAt(installed) < changedAt('package-lock.json')) {
  console.error('Installing dependencies…');
  // Its output goes to stderr, so that stdout stays the program's own.
  const install = spawnSync('npm ci --include=dev --ignore-scripts --loglevel=error', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (install.status !== 0) {
    console.error('The dependencies could not be installed. Check the network, then run the command again.');
    process.exit(3);
  }
}

const sources = ['graders', 'runner', 'workload', 'scripts'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
);
const builtAt = changedAt('dist/scalelab.js');
if ([installed, ...sources].some((path) => changedAt(path) > builtAt)) await import('./build.js');
