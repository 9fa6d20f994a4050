import type { Share } from '../clusters/backend.ts';
import { clusterDirOf, readRecord } from '../clusters/record.ts';
import { UsageError } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import { confirm } from './confirm.ts';
import type { ClusterOptions } from './options.ts';

/** Reads `--context` from the user's kubeconfig, and asks before anything is written to its cluster. */
export async function resolveShare(options: ClusterOptions): Promise<ClusterOptions> {
  const { context, backend = 'existing' } = options;
  if (context === undefined)
    throw new UsageError('The existing back end needs a cluster. Name one with --context NAME.');
  if (backend !== 'existing')
    throw new UsageError(`--context uses an existing cluster. Leave out --backend ${backend}.`);
  if (options.pace === 'fast') throw new UsageError("An existing cluster keeps its owner's pace. Leave out --pace.");
  const { connectToContext } = await import('../kube/context.ts');
  const found = connectToContext(context);
  const namespace = options.namespace ?? found.namespace;
  if (options.namespace === undefined && namespace === 'default') {
    throw new UsageError(`The context ${context} has no namespace of its own. Name yours with --namespace NAME.`);
  }
  const { clusters, users } = JSON.parse(found.client.config.exportConfig());
  const { server } = clusters[0].cluster;
  const share: Share = {
    context,
    namespace,
    access: { server, cluster: clusters[0].cluster, user: users[0]?.user ?? {} },
  };
  const known = readRecord(clusterDirOf(homeDir()))?.share;
  if (known?.access.server !== server || known?.namespace !== namespace) {
    const plan = `scalelab will create objects in the namespace ${namespace} of the cluster ${server} (context ${context}).`;
    await confirm(`${plan} It labels them, and deletes only those.`, options.yes);
  }
  return { backend: 'existing', pace: 'real', namespace, share };
}
