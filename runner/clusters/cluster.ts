import { dirname } from 'node:path';
import type { Timing } from '../../graders/recording/entries.ts';
import { KubeClient } from '../kube/client.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import type { Access } from './backend.ts';
import { writeCommands } from './home-env.ts';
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

  /** Writes the kubeconfig and the commands that `homeEnv` points at. */
  async pointAt(namespace: string): Promise<void> {
    await Promise.all([
      writeAtomically(kubeconfigIn(this.dir), kubeconfigFor(this.#access, namespace), { mode: 0o600, fsync: false }),
      writeCommands(dirname(this.dir)),
    ]);
  }
}
