import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { KubeClient } from '../kube/client.ts';
import { UsageError } from '../support/errors.ts';
import { kubeconfigFor, kubeconfigIn } from './kubeconfig.ts';
import { type ClusterRecord, readRecord } from './record.ts';

/** The server and namespace that one of our kubeconfigs points at now. kubectl may have edited it. */
function currentContext(dir: string): { server?: string; namespace?: string } {
  if (!existsSync(kubeconfigIn(dir))) return {};
  try {
    const { config } = new KubeClient(readFileSync(kubeconfigIn(dir), 'utf8'));
    const namespace = config.getContextObject(config.currentContext)?.namespace;
    return { server: config.getCurrentCluster()?.server, namespace };
  } catch {
    return {};
  }
}

export const pointedNamespace = (dir: string): string | undefined => currentContext(dir).namespace;

/** The cluster and namespace that kubectl would use here, provided that the cluster is one of ours. */
export function pointedCluster(): { client: KubeClient; namespace: string; isShared: boolean; record: ClusterRecord } {
  const file = resolve(process.env.KUBECONFIG ?? '');
  const dir = dirname(file);
  // The file is not opened until its folder has proved to be ours.
  const record = file === kubeconfigIn(dir) ? readRecord(dir) : undefined;
  const access = record?.access;
  const { server, namespace = 'default' } = access ? currentContext(dir) : {};
  if (access && server === access.server)
    return { client: new KubeClient(kubeconfigFor(access, namespace)), namespace, isShared: !!record.share, record };
  throw new UsageError(
    'This shell does not point at a scalelab cluster, so nothing was done. Run the command inside: scalelab shell',
  );
}
