// Reads what the controller reads. Every request is a GET.
import { isResource } from '../../graders/explain/figures.ts';
import type { Asked } from '../../graders/explain/objects.ts';
import { metricPath, query } from '../../graders/explain/requests.ts';
import { type ApiObject, type MetricSpec, specFrom } from '../../graders/model/index.ts';
import { conditionOf, type Hpa } from '../../graders/recording/objects.ts';
import { ApiError, hasStatus } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import { messageOf } from '../support/errors.ts';
import { chooseHpa } from './choose.ts';
import { preferredVersion, resourceOf } from './discovery.ts';
import { dropNulls, Unreadable } from './documents.ts';
import { objectsIn } from './objects.ts';

export interface Snapshot {
  objects: ApiObject[];
  hpa: Hpa;
  asked?: Asked;
}

const inNamespace = (namespace: string): string => `namespaces/${encodeURIComponent(namespace)}`;

function objectsOf(answer: unknown): ApiObject[] {
  dropNulls([answer]);
  try {
    return objectsIn(answer);
  } catch (error) {
    throw error instanceof Unreadable ? new Error(`the answer ${error.message}`) : error;
  }
}

async function readHpas(client: KubeClient, namespace: string, name?: string): Promise<Hpa[]> {
  const path = `/apis/autoscaling/v2/${inNamespace(namespace)}/horizontalpodautoscalers`;
  const list = await client.get(path).catch((error) => {
    // A role may allow one HPA to be read and none to be listed.
    if (name && hasStatus(error, 403)) return client.get(`${path}/${encodeURIComponent(name)}`);
    throw error;
  });
  return objectsOf(list) as Hpa[];
}

async function readScale(client: KubeClient, namespace: string, { spec }: Hpa): Promise<unknown> {
  const { base, plural } = await resourceOf(client, spec.scaleTargetRef);
  return client.get(
    `${base}/${inNamespace(namespace)}/${plural}/${encodeURIComponent(spec.scaleTargetRef.name)}/scale`,
  );
}

async function readMetric(client: KubeClient, metric: MetricSpec, namespace: string, pods: string): Promise<unknown> {
  const isCustom = metric.type === 'Pods' || metric.type === 'Object';
  const customVersion = isCustom ? await preferredVersion(client, 'custom.metrics.k8s.io') : undefined;
  const resource = metric.object && (await resourceOf(client, metric.object)).qualified;
  return client.get(metricPath(metric, { namespace, pods, resource, customVersion }));
}

export async function readLive(client: KubeClient, namespace: string, name?: string): Promise<Snapshot> {
  const hpas = await readHpas(client, namespace, name);
  const hpa = chooseHpa(hpas, { name }, `the namespace ${namespace}`, 'Create one, or name another with -n.');
  const asked: Asked = { answered: [], faults: [] };
  const read = async (what: string, inputs: Asked['answered'], answer: Promise<unknown>): Promise<ApiObject[]> => {
    try {
      const objects = objectsOf(await answer);
      asked.answered.push(...inputs);
      return objects;
    } catch (error) {
      // The controller gets the same answer when a thing does not exist, or when a metrics API is down.
      const isDown = typeof inputs[0] === 'number' && error instanceof ApiError && error.status >= 500;
      if (isDown || hasStatus(error, 404)) asked.answered.push(...inputs);
      asked.faults.push(`Reading ${what} failed: ${messageOf(error)}`);
      return [];
    }
  };
  const { metrics } = specFrom(hpa.spec);
  const target = ({ spec: { scaleTargetRef } }: Hpa): string => `the ${scaleTargetRef.kind} ${scaleTargetRef.name}`;
  const scale = await read(target(hpa), ['target'], readScale(client, namespace, hpa));
  const selector = (scale[0] as { status?: { selector?: string } } | undefined)?.status?.selector;
  if (!selector) {
    if (asked.answered.length > 0) asked.answered.push('pods', ...metrics.keys());
    return { objects: [...hpas, ...scale], hpa, asked };
  }
  const resources = [...metrics.keys()].filter((index) => isResource(metrics[index] as MetricSpec));
  const isAmbiguous = conditionOf(hpa, 'ScalingActive')?.reason === 'AmbiguousSelector';
  const rivals = isAmbiguous ? hpas.filter((other) => other !== hpa) : [];
  const answers = await Promise.all([
    read(
      'the pods',
      ['pods'],
      client.get(`/api/v1/${inNamespace(namespace)}/pods${query({ labelSelector: selector })}`),
    ),
    ...metrics.map((metric, index) => {
      // One answer serves every resource metric.
      if (resources.indexOf(index) > 0) return [];
      const [what, inputs] = isResource(metric) ? ['metrics.k8s.io', resources] : [metric.name, [index]];
      return read(what, inputs, readMetric(client, metric, namespace, selector));
    }),
    ...rivals.map((other) => read(target(other), [], readScale(client, namespace, other))),
  ]);
  return { objects: [...hpas, ...scale, ...answers.flat()], hpa, asked };
}
