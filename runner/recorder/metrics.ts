import { milli } from '../../graders/quantity.ts';
import type { Observation } from '../../graders/recording/entries.ts';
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
    return { type: 'metrics', pods, nodes };
  } catch (error) {
    return { type: 'no-metrics', installed: !hasStatus(error, 404), reason: messageOf(error) };
  }
}
