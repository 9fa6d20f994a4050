import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../../../runner/kube/client.ts';
import type { Scenario } from '../generate/scenario.ts';

export const collection = (namespace: string, { apiVersion, kind }) =>
  `/apis/${apiVersion}/namespaces/${namespace}/${kind.toLowerCase()}s`;

/** A custom resource that can be scaled. */
export async function defineWidgets(client: KubeClient) {
  const scale = {
    specReplicasPath: '.spec.replicas',
    statusReplicasPath: '.status.replicas',
    labelSelectorPath: '.status.selector',
  };
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await client.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: 'widgets.example.test' },
    spec: {
      group: 'example.test',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema, subresources: { status: {}, scale } }],
    },
  });
  while (!(await client.get('/apis')).groups.some(({ name }) => name === 'example.test')) await sleep(50);
}

export function createWorkload(client: KubeClient, namespace: string, { apiVersion, kind, name }, selector: object) {
  const labels = { app: 'web', tier: 'a' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'none' }] } };
  const workload = { apiVersion, kind, metadata: { name }, spec: { replicas: 1, selector, template } };
  return client.create(collection(namespace, workload), workload);
}

/** Makes a scenario's namespace, target and pods. Resolves to the pods as the API stores them. */
export async function stage(client: KubeClient, { namespace, spec, selector, pods, oddity }: Scenario) {
  await client.create('/api/v1/namespaces', { metadata: { name: namespace } });
  if (oddity !== 'no-target') await createWorkload(client, namespace, spec.scaleTargetRef, selector);
  const path = `/api/v1/namespaces/${namespace}/pods`;
  for (const { metadata, spec, status, isTerminating } of pods) {
    await client.create(path, { metadata: { ...metadata, finalizers: ['example.test/keep'] }, spec });
    await client.patch(`${path}/${metadata.name}/status`, { status });
    if (isTerminating) await client.delete(`${path}/${metadata.name}`);
  }
  return (await client.get(path)).items.map((pod) => ({ kind: 'Pod', ...pod }));
}
