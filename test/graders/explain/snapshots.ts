import type { Explanation } from '../../../graders/explain/index.ts';

const longAgo = '2026-03-02T08:00:00Z';
export const now = '2026-03-02T09:00:00Z';
const named = (name: string) => ({ name, namespace: 'shop', labels: { app: 'web' } });

export const cpu = (averageUtilization = 50) => ({
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } },
});
export const queue = {
  type: 'External',
  external: { metric: { name: 'queue' }, target: { type: 'AverageValue', averageValue: '30' } },
};
export const rate = {
  type: 'Pods',
  pods: { metric: { name: 'rate' }, target: { type: 'AverageValue', averageValue: '10' } },
};

export const hpa = (spec: object = {}, status?: object, name = 'web') => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: named(name),
  spec: {
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    maxReplicas: 10,
    metrics: [cpu()],
    ...spec,
  },
  ...(status && { status }),
});

/** The status of an HPA that read this much CPU and kept its count. */
export const steady = (
  replicas: number,
  averageUtilization: number,
  able = 'ReadyForNewScale',
  limited = 'DesiredWithinRange',
) => ({
  currentReplicas: replicas,
  desiredReplicas: replicas,
  currentMetrics: [{ type: 'Resource', resource: { name: 'cpu', current: { averageUtilization } } }],
  conditions: [
    { type: 'AbleToScale', status: 'True', reason: able },
    { type: 'ScalingLimited', status: limited === 'DesiredWithinRange' ? 'False' : 'True', reason: limited },
  ],
});

export const deployment = (replicas: number) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: named('web'),
  spec: { replicas, selector: { matchLabels: { app: 'web' } } },
  status: { replicas },
});

export const pod = (name: string, phase = 'Running', requests: object = { cpu: '200m' }) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: named(name),
  spec: { containers: [{ name: 'app', resources: { requests } }] },
  status: { phase, startTime: longAgo, conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: longAgo }] },
});

export const sample = (name: string, millicores: number) => ({
  apiVersion: 'metrics.k8s.io/v1beta1',
  kind: 'PodMetrics',
  metadata: named(name),
  timestamp: now,
  window: '15s',
  containers: [{ name: 'app', usage: { cpu: `${millicores}m` } }],
});

/** A Deployment whose pods request 200m and use these millicores. */
export const workload = (...usages: (number | 'pending' | 'unmeasured')[]) => [
  deployment(usages.length),
  ...usages.map((usage, index) => pod(`web-${index}`, usage === 'pending' ? 'Pending' : 'Running')),
  ...usages.flatMap((usage, index) => (typeof usage === 'number' ? [sample(`web-${index}`, usage)] : [])),
];

export const list = (items: object[]) => ({ apiVersion: 'v1', items, kind: 'List' });

export const textOf = ({ sections }: Explanation) =>
  sections.flatMap(({ title, lines }) => [title, ...lines]).join('\n');
