import type { KubeObject } from '../../../graders/recording/objects.ts';
import { hasStatus } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';

/** Marks everything that scalelab creates on a cluster that is not its own. */
export const ourLabel = { key: 'app.kubernetes.io/managed-by', value: 'scalelab' } as const;

/** What a lab may create there, in the order in which it is removed. */
export const managedKinds = [
  { kind: 'HorizontalPodAutoscaler', group: 'autoscaling', version: 'v2', resource: 'horizontalpodautoscalers' },
  { kind: 'Deployment', group: 'apps', version: 'v1', resource: 'deployments' },
  { kind: 'StatefulSet', group: 'apps', version: 'v1', resource: 'statefulsets' },
  { kind: 'Pod', group: '', version: 'v1', resource: 'pods' },
  { kind: 'Service', group: '', version: 'v1', resource: 'services' },
  { kind: 'ConfigMap', group: '', version: 'v1', resource: 'configmaps' },
];

export function collectionOf({ group, version, resource }: (typeof managedKinds)[number], namespace: string): string {
  return `${group ? `/apis/${group}` : '/api'}/${version}/namespaces/${namespace}/${resource}`;
}

export const isOurs = ({ metadata }: Pick<KubeObject, 'metadata'>): boolean =>
  metadata.labels?.[ourLabel.key] === ourLabel.value;

export async function removeOurs(client: KubeClient, namespace: string): Promise<void> {
  const query = new URLSearchParams({ labelSelector: `${ourLabel.key}=${ourLabel.value}` });
  for (const kind of managedKinds) {
    const collection = collectionOf(kind, namespace);
    const { items } = await client.get<{ items: KubeObject[] }>(`${collection}?${query}`).catch((error) => {
      // What we may not list, we were not allowed to create.
      if (hasStatus(error, 403)) return { items: [] };
      throw error;
    });
    for (const { metadata } of items) {
      // The uid keeps us from deleting another object that has since taken the name.
      const options = { propagationPolicy: 'Background', preconditions: { uid: metadata.uid } };
      await client.delete(`${collection}/${metadata.name}`, options).catch((error) => {
        if (!hasStatus(error, 404, 409)) throw error;
      });
    }
  }
}
