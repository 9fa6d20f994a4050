import { dirname } from 'node:path';
import type { Timing } from '../../graders/recording/entries.ts';
import { KubeClient } from '../kube/client.ts';
import type { ReportActivity } from '../support/activity.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import { UsageError } from '../support/errors.ts';
import type { Access, SharedAccess } from './backend.ts';
import { writeCommands } from './home-env.ts';
import { kubeconfigFor, kubeconfigIn } from './kubeconfig.ts';
import { ensureNamespace } from './namespace.ts';
import type { ClusterRecord } from './record.ts';

/** A cluster that has started. */
export class Cluster {
  readonly dir: string;
  readonly record: ClusterRecord;
  readonly timing: Timing;
  /** Built from our own record, so that nothing done to the kubeconfig can turn it to another cluster. */
  readonly client: KubeClient;
  readonly #access: Access | SharedAccess;

  constructor(dir: string, record: ClusterRecord, access: Access | SharedAccess, timing: Timing) {
    this.dir = dir;
    this.record = record;
    this.timing = timing;
    this.#access = access;
    this.client = new KubeClient(kubeconfigFor(access, 'default'));
  }

  /** Makes the namespace usable, and writes the kubeconfig and the commands that `homeEnv` points at. */
  async enter(namespace: string, report: ReportActivity, signal: AbortSignal): Promise<void> {
    const { share } = this.record;
    if (share && share.namespace !== namespace) {
      const next = `Go on there with --context ${share.context} --namespace ${share.namespace}, or leave it with: scalelab down`;
      throw new UsageError(`You have joined the namespace ${share.namespace} of ${share.access.server}. ${next}`);
    }
    if (share) await (await import('./existing/prepare.ts')).deliverProgram(this.client, namespace);
    await Promise.all([
      writeAtomically(kubeconfigIn(this.dir), kubeconfigFor(this.#access, namespace), { mode: 0o600, fsync: false }),
      writeCommands(dirname(this.dir)),
      ensureNamespace(this, namespace, report, signal),
    ]);
  }
}
