import { milli } from '../quantity.ts';
import type { Container, Service, Workload } from '../recording/objects.ts';
import { selects } from '../recording/objects.ts';

/** The workload that a check is about. */
export interface Target {
  kind: string;
  name: string;
}

/** As kubectl takes it, so that a message can be pasted into a command. */
export const nameOf = ({ kind, name }: Target): string => `${kind.toLowerCase()}/${name}`;

export const replicasOf = (workload: Workload): number => workload.spec.replicas ?? 1;
export const readyOf = (workload: Workload): number => workload.status?.readyReplicas ?? 0;

/** The containers whose requests the HPA adds up: regular ones and sidecars. */
function containersOf(workload: Workload): Container[] {
  const { containers, initContainers = [] } = workload.spec.template.spec;
  return [...containers, ...initContainers.filter((container) => container.restartPolicy === 'Always')];
}

/** Thousandths of a resource that one pod, or one of its containers, requests. NaN if any has no request. */
export function requestOf(workload: Workload, resource: string, containerName?: string): number {
  const podLevel = workload.spec.template.spec.resources?.requests?.[resource];
  if (podLevel && !containerName) return milli(podLevel);
  const counted = containersOf(workload).filter(({ name }) => !containerName || name === containerName);
  // The API server copies a limit into a pod's missing request.
  const requests = counted.map(({ resources }) =>
    milli(resources?.requests?.[resource] ?? resources?.limits?.[resource] ?? ''),
  );
  return requests.reduce((sum, request) => sum + request, 0) || Number.NaN;
}

/** Checks ask after every entry, and quantities are slow to parse. */
const podCpuRequests = new WeakMap<Workload, number>();

export function cpuRequestOf(workload: Workload, containerName?: string): number {
  if (containerName) return requestOf(workload, 'cpu', containerName);
  let request = podCpuRequests.get(workload);
  if (request === undefined) {
    request = requestOf(workload, 'cpu');
    podCpuRequests.set(workload, request);
  }
  return request;
}

export function isServedBy(workload: Workload, { spec: { selector } }: Service): boolean {
  return selector !== undefined && selects({ matchLabels: selector }, workload.spec.template.metadata?.labels);
}
