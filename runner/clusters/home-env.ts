import { delimiter, join } from 'node:path';
import { writeAtomically } from '../support/atomic-write.ts';
import { packagePath } from '../support/paths.ts';
import { shellWord } from '../support/shell-word.ts';
import { isWindows } from '../support/windows.ts';
import { toolPath } from '../tools/install.ts';
import { kubeconfigIn } from './kubeconfig.ts';
import { clusterDirOf } from './record.ts';

/** Writes the commands that `homeEnv` puts on the PATH. */
export async function writeCommands(home: string): Promise<void> {
  // Windows opens only labs with no cluster, and runs no shell code that could call these.
  if (isWindows()) return;
  const scalelab = [process.execPath, packagePath('dist', 'scalelab.js')];
  const commands = { kubectl: [toolPath('kubectl')], scalelab, tilt: [...scalelab, 'tilt'] };
  const write = ([name, words]: [string, string[]]): Promise<void> =>
    writeAtomically(join(home, 'bin', name), `#!/bin/sh\nexec ${words.map(shellWord).join(' ')} "$@"\n`, {
      mode: 0o700,
      fsync: false,
    });
  await Promise.all(Object.entries(commands).map(write));
}

/** Variables that point a child process at a home and its cluster, and away from any other. */
export function homeEnv(home: string): Record<string, string> {
  const dir = clusterDirOf(home);
  const bin = join(home, 'bin');
  const others = (process.env.PATH ?? '').split(delimiter).filter((entry) => entry !== bin);
  return {
    KUBECONFIG: kubeconfigIn(dir),
    // kubectl would otherwise keep a cache in ~/.kube, and take aliases and defaults from there.
    KUBECACHEDIR: join(dir, 'kubectl-cache'),
    KUBERC: 'off',
    SCALELAB_HOME: home,
    PATH: [bin, ...others].join(delimiter),
  };
}
