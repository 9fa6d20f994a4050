import { kubeconfigFor } from '../clusters/kubeconfig.ts';
import { pointedCluster, pointedNamespace } from '../clusters/pointed.ts';
import { clusterDirOf, readRecord } from '../clusters/record.ts';
import { ApiError } from '../kube/api-error.ts';
import { KubeClient } from '../kube/client.ts';
import { connectToContext } from '../kube/context.ts';
import { EnvironmentError, ExplainedError, messageOf, UsageError } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import type { Wanted } from './choose.ts';
import { readLive, type Snapshot } from './live.ts';

function connectToOurs(): { client: KubeClient; namespace: string } {
  try {
    return pointedCluster();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
  const dir = clusterDirOf(homeDir());
  const access = readRecord(dir)?.access;
  if (!access) {
    throw new UsageError(
      'There is no scalelab cluster. Name one of your own with --context NAME, which is only read, or give saved kubectl output with -f FILE.',
    );
  }
  const namespace = pointedNamespace(dir) ?? 'default';
  return { client: new KubeClient(kubeconfigFor(access, namespace)), namespace };
}

/** Reads the scalelab cluster, or else the context that the user named. */
export async function readCluster(wanted: Wanted, context?: string): Promise<Snapshot> {
  const { client, namespace } = context === undefined ? connectToOurs() : connectToContext(context);
  try {
    return await readLive(client, wanted.namespace ?? namespace, wanted.name);
  } catch (error) {
    if (error instanceof ExplainedError) throw error;
    const where = context === undefined ? 'the scalelab cluster' : `the context ${context}`;
    const check = error instanceof ApiError ? 'your access' : 'the connection';
    const next =
      context === undefined
        ? 'Start it with: scalelab up'
        : `Check ${check} with: kubectl --context ${context} get hpa`;
    throw new EnvironmentError(`Cannot read HPAs from ${where} (${messageOf(error).trim()}). ${next}`, {
      cause: error,
    });
  } finally {
    client.close();
  }
}
