import { delimiter, dirname, join } from 'node:path';
import type { Timing } from '../../graders/recording/entries.ts';
import { KubeClient } from '../kube/client.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import { packagePath } from '../support/paths.ts';
import { shellWord } from '../support/shell-word.ts';
import { toolPath } from '../tools/install.ts';
import type { Access } from './backend.ts';
import { kubeconfigFor, kubeconfigIn } from './kubeconfig.ts';
import type { ClusterRecord } from './record.ts';

/** A cluster that has started. */
export class Cluster {
  readonly dir: string;
  readonly record: ClusterRecord;
  readonly timing: Timing;
  /** Built from our own record, so that nothing done to the kubeconfig can turn it to another cluster. */
  readonly client: KubeClient;
  readonly #access: Access;

  constructor(dir: string, record: ClusterRecord, access: Access, timing: Timing) {
    this.dir = dir;
    this.record = record;
    this.timing = timing;
    this.#access = access;
    this.client = new KubeClient(kubeconfigFor(access, 'default'));
  }

  /** Writes the kubeconfig and the commands that `env` points at. */
  async pointAt(namespace: string): Promise<void> {
    const command = (name: string, ...words: string[]): Promise<void> =>
      writeAtomically(join(this.dir, 'bin', name), `#!/bin/sh\nexec ${words.map(shellWord).join(' ')} "$@"\n`, {
        mode: 0o700,
        fsync: false,
      });
    await Promise.all([
      writeAtomically(kubeconfigIn(this.dir), kubeconfigFor(this.#access, namespace), { mode: 0o600, fsync: false }),
      command('kubectl', toolPath('kubectl')),
      command('scalelab', process.execPath, packagePath('dist', 'scalelab.js')),
    ]);
  }

  env(): Record<string, string> {
    return clusterEnv(this.dir);
  }
}

export function clusterEnv(dir: string): Record<string, string> {
  const bin = join(dir, 'bin');
  const others = (process.env.PATH ?? '').split(delimiter).filter((entry) => entry !== bin);
  return {
    KUBECONFIG: kubeconfigIn(dir),
    // kubectl would otherwise keep a cache in ~/.kube, and take aliases and defaults from there.
    KUBECACHEDIR: join(dir, 'kubectl-cache'),
    KUBERC: 'off',
    SCALELAB_HOME: dirname(dir),
    PATH: [bin, ...others].join(delimiter),
  };
}
