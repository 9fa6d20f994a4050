import type { ServerResponse } from 'node:http';
import { sendJson } from '../../../runner/clusters/embedded/agent/serve.ts';

const apis = {
  'metrics.k8s.io': { version: 'v1beta1', kind: 'PodMetricsList' },
  'custom.metrics.k8s.io': { version: 'v1beta2', kind: 'MetricValueList' },
  'external.metrics.k8s.io': { version: 'v1beta1', kind: 'ExternalMetricValueList' },
};

/** The controller looks up the version of the custom metrics API. */
export function withMetricsGroups(list) {
  const groups = Object.entries(apis).map(([name, { version }]) => {
    const preferredVersion = { groupVersion: `${name}/${version}`, version };
    return { name, versions: [preferredVersion], preferredVersion };
  });
  return { ...list, groups: [...list.groups, ...groups] };
}

/** `served` holds the items of each answer by the last part of its path: a metric's name, or "pods". */
export function answerMetrics(path: string, served: object | undefined, response: ServerResponse) {
  const [, , group, version, ...rest] = path.split('/');
  const groupVersion = `${group}/${version}`;
  if (rest.length === 0) {
    return sendJson(response, { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources: [] });
  }
  const items = served?.[rest.at(-1)] ?? [];
  sendJson(response, { kind: apis[group].kind, apiVersion: groupVersion, metadata: {}, items });
}
