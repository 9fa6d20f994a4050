// Where the controller reads its metrics, for a live read and for the commands that save them.
import type { MetricSpec } from '../model/index.ts';
import type { LabelSelector } from '../recording/objects.ts';

function selectorText({ matchLabels = {}, matchExpressions = [] }: LabelSelector = {}): string {
  const requirements = matchExpressions.map(({ key, operator, values = [] }) => {
    if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists' ? key : `!${key}`;
    return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
  });
  return [...Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`), ...requirements].join(',');
}

export function query(parameters: Record<string, string>): string {
  const text = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return text && `?${text}`;
}

/** The resource that most kinds have, for when the cluster cannot be asked. */
export function usualResource({ kind, apiVersion = '' }: { kind: string; apiVersion?: string }): string {
  const plural = kind
    .toLowerCase()
    .replace(/s$/, 'se')
    .replace(/(?<![aeiou])y$/, 'ie');
  return apiVersion.includes('/') ? `${plural}s.${apiVersion.split('/')[0]}` : `${plural}s`;
}

export interface Scope {
  namespace: string;
  /** The pods' selector. */
  pods: string;
  /** For an Object metric: the resource of its object, with the group. */
  resource?: string;
  customVersion?: string;
}

export function metricPath(
  metric: MetricSpec,
  { namespace, pods, resource, customVersion = 'v1beta1' }: Scope,
): string {
  const home = `namespaces/${encodeURIComponent(namespace)}`;
  const [name, selector] = [encodeURIComponent(metric.name), selectorText(metric.selector)];
  if (metric.type === 'External') {
    return `/apis/external.metrics.k8s.io/v1beta1/${home}/${name.toLowerCase()}${query({ labelSelector: selector })}`;
  }
  const custom = `/apis/custom.metrics.k8s.io/${customVersion}/${home}`;
  if (metric.type === 'Pods')
    return `${custom}/pods/*/${name}${query({ labelSelector: pods, metricLabelSelector: selector })}`;
  if (!metric.object) return `/apis/metrics.k8s.io/v1beta1/${home}/pods${query({ labelSelector: pods })}`;
  const object = [resource ?? usualResource(metric.object), metric.object.name].map(encodeURIComponent).join('/');
  return `${custom}/${metric.object.kind === 'Namespace' ? 'metrics' : object}/${name}${query({ metricLabelSelector: selector })}`;
}
