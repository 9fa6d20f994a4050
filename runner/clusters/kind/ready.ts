import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Node, V1Pod, V1PodList } from '@kubernetes/client-node';
import { KubeClient } from '../../kube/client.ts';
import { messageOf } from '../../support/errors.ts';
import type { Access } from '../backend.ts';
import type { Site } from './site.ts';

const patienceMs = 180_000;

/** Resolves once the cluster could run a pod, and that pod could find a Service by name. */
export async function awaitReady(site: Site, signal: AbortSignal): Promise<Access> {
  const client = new KubeClient(await readFile(site.kubeconfig, 'utf8'));
  const giveUpAt = performance.now() + patienceMs;
  try {
    for (;;) {
      const lack = await whatIsLacking(client, site.node, signal).catch(messageOf);
      if (!lack) return accessOf(client);
      if (performance.now() > giveUpAt) {
        await site.attempt(['docker', 'exec', site.node, 'journalctl', '--no-pager', '--lines=500'], { signal });
        throw site.failure(
          'Waiting for the node',
          [lack],
          'Run `scalelab down` and try again, or add --backend embedded.',
        );
      }
      await sleep(200, undefined, { signal });
    }
  } finally {
    client.close();
  }
}

async function whatIsLacking(client: KubeClient, node: string, signal: AbortSignal): Promise<string | undefined> {
  if (!isReady(await client.get<V1Node>(`/api/v1/nodes/${node}`))) return 'the node is not Ready';
  // No pod is admitted until the controller manager has made this.
  await client.get('/api/v1/namespaces/default/serviceaccounts/default');
  const pods = '/api/v1/namespaces/kube-system/pods';
  // After a restart, statuses are left over from before, so the pod itself is asked too.
  const ask = async (app: string, port: number, path: string): Promise<void> => {
    const { items } = await client.get<V1PodList>(`${pods}?labelSelector=k8s-app%3D${app}`);
    const name = items.find((pod) => isReady(pod) && !pod.metadata?.deletionTimestamp)?.metadata?.name;
    if (!name) throw new Error(`no ${app} pod is Ready`);
    const soon = AbortSignal.any([signal, AbortSignal.timeout(2000)]);
    await text(await client.stream(`${pods}/${name}:${port}/proxy/${path}`, soon));
  };
  await ask('kube-proxy', 10256, 'healthz');
  await ask('kube-dns', 8181, 'ready');
  return undefined;
}

function isReady(object: V1Node | V1Pod): boolean {
  return object.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

function accessOf({ config }: KubeClient): Access {
  const cluster = config.getCurrentCluster();
  const user = config.getCurrentUser();
  const pem = (data = ''): string => Buffer.from(data, 'base64').toString();
  return {
    server: cluster?.server ?? '',
    ca: pem(cluster?.caData),
    cert: pem(user?.certData),
    key: pem(user?.keyData),
  };
}
