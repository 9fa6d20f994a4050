import { hpaKind, type KubeObject } from '../../graders/recording/objects.ts';

/** Where the objects of a kind that belong to a lab are listed and watched. */
export function collectionPath(kind: string, namespace: string): string {
  const paths: Record<string, string> = {
    Node: '/api/v1/nodes',
    Namespace: `/api/v1/namespaces?fieldSelector=metadata.name%3D${namespace}`,
    Pod: `/api/v1/namespaces/${namespace}/pods`,
    Service: `/api/v1/namespaces/${namespace}/services`,
    Deployment: `/apis/apps/v1/namespaces/${namespace}/deployments`,
    StatefulSet: `/apis/apps/v1/namespaces/${namespace}/statefulsets`,
    [hpaKind]: `/apis/autoscaling/v2/namespaces/${namespace}/horizontalpodautoscalers`,
  };
  const path = paths[kind];
  if (!path) throw new Error(`The recorder cannot watch ${kind}`);
  return path;
}

/** Drops the bookkeeping that would make up most of a recording. Who owns the replica count is evidence, and stays. */
export function trimmed(object: KubeObject): KubeObject {
  const { managedFields = [], annotations, ...metadata } = object.metadata;
  const { 'kubectl.kubernetes.io/last-applied-configuration': _, ...kept } = annotations ?? {};
  const owners = managedFields
    .filter((entry) => entry.fieldsV1?.['f:spec']?.['f:replicas'])
    .map(({ manager, subresource }) => ({ manager, subresource, fieldsV1: { 'f:spec': { 'f:replicas': {} } } }));
  return {
    ...object,
    metadata: { ...metadata, ...(annotations && { annotations: kept }), ...(owners[0] && { managedFields: owners }) },
  };
}
