import { generatorLabel } from '../../graders/recording/entries.ts';
import { type Hpa, hpaKind, type Pod, type Service, type Workload } from '../../graders/recording/objects.ts';

export const meta = (name: string, rest = {}) => ({ name, namespace: 'hello', uid: name, ...rest });
export const readiness = (isReady: boolean) => [{ type: 'Ready', status: isReady ? 'True' : 'False' }];

export interface AppState {
  uid: string;
  replicas: number;
  ready: number;
  /** Millicores, or 0 for none. */
  request: number;
  manager: string;
}

export function deployment({ uid, replicas, ready, request, manager }: AppState, name = 'hello'): Workload {
  const resources = request ? { requests: { cpu: `${request}m` } } : {};
  const containers = [{ name: 'web', ports: [{ name: 'http', containerPort: 8080 }], resources }];
  const managedFields = [{ manager, subresource: 'scale', fieldsV1: { 'f:spec': { 'f:replicas': {} } } }];
  const template = { metadata: { labels: { app: name } }, spec: { containers } };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: meta(name, { uid, managedFields }),
    spec: { replicas, selector: { matchLabels: { app: name } }, template },
    status: { readyReplicas: ready },
  };
}

export const service = ({ name = 'hello', app = 'hello', targetPort = 8080 } = {}): Service => ({
  kind: 'Service',
  metadata: meta(name),
  spec: { selector: { app }, ports: [{ port: 80, targetPort }] },
});

export const pod = (name: string, app = 'hello', status: Pod['status'] = { conditions: readiness(true) }): Pod => ({
  kind: 'Pod',
  metadata: meta(name, { labels: { app } }),
  spec: { containers: [] },
  status,
});

export const generatorPod = (name: string, phase: string): Pod => ({
  ...pod(name, '', { phase }),
  metadata: meta(name, { labels: { [generatorLabel.key]: generatorLabel.value } }),
});

export type HpaOptions = Parameters<typeof hpa>[0];

export function hpa({
  name = 'hello',
  target = 'hello',
  apiVersion = 'apps/v1',
  min = 1,
  max = 4,
  resource = 'cpu',
  cpu = 50,
  window = 30,
  up = 'Max',
  down = 'Max',
} = {}): Hpa {
  return {
    kind: hpaKind,
    metadata: meta(name),
    spec: {
      scaleTargetRef: { apiVersion, kind: 'Deployment', name: target },
      minReplicas: min,
      maxReplicas: max,
      metrics: [{ type: 'Resource', resource: { name: resource, target: { averageUtilization: cpu } } }],
      behavior: {
        scaleUp: { selectPolicy: up },
        scaleDown: { stabilizationWindowSeconds: window, selectPolicy: down },
      },
    },
  };
}
