import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Node } from '@kubernetes/client-node';
import { KubeClient } from '../../kube/client.ts';
import { messageOf } from '../../support/errors.ts';
import type { Access } from '../backend.ts';
import type { Site } from './site.ts';

const patienceMs = 180_000;

/** Resolves once the cluster could run a pod. */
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

async function whatIsLacking(client: KubeClient, name: string, signal: AbortSignal): Promise<string | undefined> {
  const node = await client.get<V1Node>(`/api/v1/nodes/${name}`);
  const ready = node.status?.conditions?.find(({ type }) => type === 'Ready');
  if (ready?.status !== 'True') return `the node is not Ready (${ready?.message})`;
  // Only the taints that clear by themselves: a learner may have added others.
  const taint = node.spec?.taints?.find(({ key }) => /^node\.kubernetes\.io\/(not-ready|unreachable)$/.test(key));
  if (taint) return `the node has the taint ${taint.key}`;
  // No pod is admitted until the controller manager has made this.
  await client.get('/api/v1/namespaces/default/serviceaccounts/default');
  // After a restart, all of the above is left over from before.
  (await client.stream(`/api/v1/nodes/${name}/proxy/healthz`, signal)).resume();
  return undefined;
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
