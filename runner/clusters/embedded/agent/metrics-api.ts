import type { V1ObjectMeta } from '@kubernetes/client-node';
import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import { nodeName } from '../layout.ts';
import { Meter, type Reading } from './meter.ts';
import { machineUsage } from './node.ts';
import type { Pods } from './pods.ts';
import { type Handler, sendJson } from './serve.ts';

const apiVersion = 'metrics.k8s.io/v1beta1';
const root = `/apis/${apiVersion}`;
const kinds = { nodes: 'NodeMetrics', pods: 'PodMetrics' };
const resourcePath = /^(?<collection>(?:\/namespaces\/[\w-]+)?\/(?<resource>pods|nodes))(?:\/(?<name>[\w.-]+))?$/;

const discovery = {
  kind: 'APIResourceList',
  apiVersion: 'v1',
  groupVersion: apiVersion,
  resources: Object.entries(kinds).map(([name, kind]) => ({
    name,
    kind,
    singularName: '',
    namespaced: name === 'pods',
    verbs: ['get', 'list'],
  })),
};

const period = ({ timestamp, windowMs }: Reading): object => ({ timestamp, window: `${windowMs / 1000}s` });
const usage = ({ nanocores, rssBytes }: Reading): object => ({
  cpu: `${nanocores}n`,
  memory: `${Math.round(rssBytes / 1024)}Ki`,
});

/** The resource metrics API, from the agent's own measurements. */
export function metricsApi(client: KubeClient, pods: Pods): Handler {
  const machine = new Meter(machineUsage, { everyMs: 1000, windowMs: 1000 });

  const measure = {
    nodes: ({ name }: V1ObjectMeta): object | undefined =>
      name === nodeName && machine.reading ? { ...period(machine.reading), usage: usage(machine.reading) } : undefined,
    pods: ({ uid }: V1ObjectMeta): object | undefined => {
      const readings = pods.withUid(uid)?.readings() ?? [];
      const containers = readings.map(({ name, reading }) => ({ name, usage: usage(reading) }));
      return readings[0] && { ...period(readings[0].reading), containers };
    },
  };

  return async ({ pathname, searchParams }, response, method) => {
    if (method !== 'GET' || searchParams.has('watch')) throw new ApiError(405, 'Metrics can only be got and listed');
    if (pathname === root) return sendJson(response, discovery);
    const path = pathname.startsWith(root) ? resourcePath.exec(pathname.slice(root.length))?.groups : undefined;
    if (!path) throw new ApiError(404, 'the server could not find the requested resource');
    const resource = path.resource as keyof typeof kinds;

    // The API server applies the selectors, so they mean here exactly what they mean there.
    const selectors = new URLSearchParams({
      labelSelector: searchParams.get('labelSelector') ?? '',
      fieldSelector: path.name ? `metadata.name=${path.name}` : (searchParams.get('fieldSelector') ?? ''),
    });
    const selected = await client.get<{ items: { metadata: V1ObjectMeta }[] }>(
      `/api/v1${path.collection}?${selectors}`,
    );
    const items = selected.items.flatMap(({ metadata }) => {
      const { name, namespace, labels, creationTimestamp } = metadata;
      const measured = measure[resource](metadata);
      return measured ? [{ metadata: { name, namespace, labels, creationTimestamp }, ...measured }] : [];
    });

    if (!path.name) return sendJson(response, { kind: `${kinds[resource]}List`, apiVersion, metadata: {}, items });
    if (!items[0]) throw new ApiError(404, `${kinds[resource].toLowerCase()}.metrics.k8s.io "${path.name}" not found`);
    sendJson(response, { kind: kinds[resource], apiVersion, ...items[0] });
  };
}
