import type { Entry } from './entries.ts';

export interface Resource {
  /** What checks and recordings call it. */
  key: string;
  apiVersion: string;
  plural: string;
  namespaced: boolean;
}

/** Each is a kind and its short names. A star marks a cluster-scoped one. Discovery finds what is not here. */
const builtIn: Record<string, string> = {
  v1: `Pod:po Service:svc ConfigMap:cm Secret ServiceAccount:sa Endpoints:ep Event:ev LimitRange:limits PodTemplate
    ResourceQuota:quota ReplicationController:rc PersistentVolumeClaim:pvc *PersistentVolume:pv *Node:no *Namespace:ns`,
  'apps/v1': 'Deployment:deploy StatefulSet:sts DaemonSet:ds ReplicaSet:rs',
  'autoscaling/v2': 'HorizontalPodAutoscaler:hpa',
  'batch/v1': 'Job CronJob:cj',
  'policy/v1': 'PodDisruptionBudget:pdb',
  'networking.k8s.io/v1': 'Ingress:ing NetworkPolicy:netpol',
  'rbac.authorization.k8s.io/v1': 'Role RoleBinding *ClusterRole *ClusterRoleBinding',
  'scheduling.k8s.io/v1': '*PriorityClass:pc',
  'storage.k8s.io/v1': '*StorageClass:sc',
  'apiregistration.k8s.io/v1': '*APIService',
  'apiextensions.k8s.io/v1': '*CustomResourceDefinition:crd:crds',
};

const byName = new Map<string, Resource>();
for (const [apiVersion, kinds] of Object.entries(builtIn)) {
  const [version, group] = apiVersion.split('/').reverse();
  for (const text of kinds.split(/\s+/)) {
    const [kind = '', ...shortNames] = text.replace('*', '').split(':');
    const singular = kind.toLowerCase();
    const plural = `${singular.replace(/y$/, 'ie').replace(/ss$/, 'sse').replace(/s$/, '')}s`;
    // The key Namespace is the lab's own namespace alone, which is all that a shared cluster may show.
    const resource = { key: kind === 'Namespace' ? plural : kind, apiVersion, plural, namespaced: text[0] !== '*' };
    for (const name of [singular, plural, ...shortNames]) {
      for (const suffix of group ? ['', `.${group}`, `.${version}.${group}`] : [''])
        byName.set(name + suffix, resource);
    }
  }
}

export const builtInResource = (name: string): Resource | undefined => byName.get(name.toLowerCase());

/** The key for a kind as kubectl takes it, such as `deploy` or `widgets.example.com`, in the lab's namespace or another. */
export function kindKey(name: string, namespace?: string): string {
  const key = builtInResource(name)?.key ?? name.toLowerCase();
  return namespace ? `${key}@${namespace}` : key;
}

/** The key of the objects that an entry brings, if it brings any. */
export function kindIn(entry: Entry): string | undefined {
  if (entry.type === 'list') return entry.kind;
  return entry.type === 'put' || entry.type === 'delete' ? (entry.kind ?? entry.object.kind) : undefined;
}
