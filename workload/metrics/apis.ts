import { type Figure, metricApis } from './figure.ts';
import { parseSelector } from './selector.ts';

export interface Answer {
  code: number;
  body: object;
}

const apis = [
  {
    name: 'external',
    groupVersion: 'external.metrics.k8s.io/v1beta1',
    kind: 'ExternalMetricValueList',
    resourcePrefix: '',
    path: /^\/namespaces\/(?<namespace>[^/]+)\/(?<metric>[^/]+)$/,
    item: ({ metric, labels }: Figure): object => ({ metricName: metric, metricLabels: labels }),
  },
  {
    name: 'custom',
    groupVersion: 'custom.metrics.k8s.io/v1beta2',
    kind: 'MetricValueList',
    resourcePrefix: 'pods/',
    path: /^\/namespaces\/(?<namespace>[^/]+)\/pods\/(?<pod>[^/]+)\/(?<metric>[^/]+)$/,
    item: ({ namespace, pod, metric }: Figure): object => ({
      describedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name: pod },
      metric: { name: metric },
    }),
  },
];

export function refusal(code: 400 | 404, message: string): Answer {
  const reason = code === 400 ? 'BadRequest' : 'NotFound';
  return { code, body: { kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message } };
}

/** What the external and the custom metrics API say to a GET. */
export function answer({ pathname, searchParams }: URL, figures: Figure[]): Answer {
  const api = apis.find(({ groupVersion }) => `${pathname}/`.startsWith(`/apis/${groupVersion}/`));
  if (!api) return refusal(404, 'the server could not find the requested resource');
  const { groupVersion, kind, resourcePrefix } = api;
  const names = Object.entries(metricApis).flatMap(([name, servedBy]) => (servedBy === api.name ? [name] : []));
  const rest = pathname.slice(`/apis/${groupVersion}`.length);
  if (rest === '' || rest === '/') {
    // Listed even before a pod publishes them: kubectl complains of an API with no resources.
    const about = { singularName: '', namespaced: true, kind, verbs: ['get'] };
    const resources = names.map((name) => ({ name: resourcePrefix + name, ...about }));
    return { code: 200, body: { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources } };
  }

  const { namespace, metric = '', pod = '*' } = api.path.exec(rest.replace(/%2a/i, '*'))?.groups ?? {};
  if (!names.includes(metric)) return refusal(404, `${groupVersion} serves only ${resourcePrefix}${names.join(', ')}`);
  const selector = ['labelSelector', 'metricLabelSelector'].flatMap((key) => searchParams.get(key) || []).join(',');
  const selects = parseSelector(selector);
  if (!selects) return refusal(400, `"${selector}" is not a label selector`);
  const items = figures
    .filter((each) => each.namespace === namespace && each.metric === metric && selects(each.labels))
    .filter((each) => pod === '*' || each.pod === pod)
    .map((each) => ({ ...api.item(each), timestamp: each.at, value: quantity(each.value) }));
  return { code: 200, body: { kind, apiVersion: groupVersion, metadata: {}, items } };
}

const quantity = (value: number): string => (Number.isInteger(value) ? `${value}` : `${Math.round(value * 1000)}m`);
