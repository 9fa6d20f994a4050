import { text } from 'node:stream/consumers';
import { milli } from '../../graders/quantity.ts';
import type { MetricsServer, Observation } from '../../graders/recording/entries.ts';
import type { Pod } from '../../graders/recording/objects.ts';
import { hasStatus } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import { messageOf } from '../support/errors.ts';

interface PodMetrics {
  metadata: { name: string };
  timestamp: string;
  window: string;
  containers: { name: string; usage: Record<string, string> }[];
}

const api = '/apis/metrics.k8s.io/v1beta1';
const systemPods = '/api/v1/namespaces/kube-system/pods';
const logTimeoutMs = 3000;

/** The metrics API cannot be watched, so this is one poll of it. */
export async function pollMetrics(client: KubeClient, namespace: string, isShared = false): Promise<Observation> {
  try {
    const { items } = await client.get<{ items: PodMetrics[] }>(`${api}/namespaces/${namespace}/pods`);
    const pods = items.map(({ metadata, timestamp, window, containers }) => ({
      pod: metadata.name,
      millicores: containers.reduce((sum, { usage }) => sum + milli(usage.cpu ?? '0'), 0),
      timestamp,
      window,
      containers,
    }));
    // Until the lab has a pod, only a node's sample can show that the API works.
    const nodes =
      pods.length > 0 || isShared ? undefined : (await client.get<{ items: unknown[] }>(`${api}/nodes`)).items.length;
    return { type: 'metrics', pods, nodes, server: nodes === 0 ? await lookAtServer(client) : undefined };
  } catch (error) {
    const server = hasStatus(error, 503) && !isShared ? await lookAtServer(client) : undefined;
    return { type: 'no-metrics', installed: !hasStatus(error, 404), reason: messageOf(error), server };
  }
}

/** Only the newest pod counts, since an old one stays until its repaired successor is Ready. */
async function lookAtServer(client: KubeClient): Promise<MetricsServer | undefined> {
  const list = client.get<{ items: Pod[] }>(`${systemPods}?labelSelector=k8s-app%3Dmetrics-server`);
  const { items } = await list.catch(() => ({ items: [] }));
  const createdAt = ({ metadata }: Pod): number => Date.parse(metadata.creationTimestamp ?? '');
  const pod = items.toSorted((a, b) => createdAt(b) - createdAt(a))[0]?.metadata.name;
  if (!pod) return undefined;
  // A container that has yet to start has no log.
  const log = await client
    .stream(`${systemPods}/${pod}/log?tailLines=200`, AbortSignal.timeout(logTimeoutMs))
    .then(text)
    .catch(() => '');
  return { pod, distrustsKubelet: /x509: .* IP SANs/.test(log) };
}
