import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeObject } from '../../graders/recording/objects.ts';
import { hasStatus } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError } from '../support/errors.ts';
import { removeOurs } from './existing/ours.ts';
import { kubeconfigFor } from './kubeconfig.ts';
import { type ClusterRecord, readRecord } from './record.ts';

const waitSeconds = 90;
const pathOf = (namespace: string): string => `/api/v1/namespaces/${namespace}`;
/** Left in the cluster's folder until the namespace's deletion has been accepted. */
const clearMarker = (dir: string, namespace: string): string => join(dir, `clear-${namespace}`);

const unless =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!hasStatus(error, ...statuses)) throw error;
  };

/** Resolves once pods can be created in the namespace. One that is being deleted is waited for and made again. */
export async function ensureNamespace(
  { client, dir, record }: { client: KubeClient; dir: string; record: ClusterRecord },
  name: string,
  report: ReportActivity,
  signal?: AbortSignal,
): Promise<void> {
  if (existsSync(clearMarker(dir, name))) await clear(client, dir, name, record);
  if (record.share) return;
  for (const giveUpAt = performance.now() + waitSeconds * 1000; performance.now() < giveUpAt; ) {
    const namespace = await client.get<KubeObject>(pathOf(name)).catch(unless(404));
    if (!namespace) await client.create('/api/v1/namespaces', { metadata: { name } }).catch(unless(409));
    else if (namespace.metadata.deletionTimestamp) report({ label: `Waiting for the old namespace ${name} to go` });
    else if (await client.get(`${pathOf(name)}/serviceaccounts/default`).catch(unless(404))) return;
    await sleep(50, undefined, { signal });
  }
  throw new EnvironmentError(
    `The namespace ${name} was not usable after ${waitSeconds} s. Run scalelab down, and start again.`,
  );
}

/** Deletes a lab's namespace, or on a shared cluster our objects in it: now, or when the cluster next answers. */
export async function clearNamespace(dir: string, name: string): Promise<void> {
  const record = readRecord(dir);
  if (!record?.access) return;
  await writeFile(clearMarker(dir, name), '');
  const kube = await import('../kube/client.ts');
  const client = new kube.KubeClient(kubeconfigFor(record.access, name));
  await clear(client, dir, name, record).catch(() => {});
  client.close();
}

async function clear(client: KubeClient, dir: string, name: string, { share }: ClusterRecord): Promise<void> {
  if (share) await removeOurs(client, name);
  // 403: Kubernetes keeps its own namespaces. 409: it is on its way out already.
  else await client.delete(pathOf(name)).catch(unless(403, 404, 409));
  await rm(clearMarker(dir, name), { force: true });
}
