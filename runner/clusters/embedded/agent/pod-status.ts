import type { V1ObjectMeta, V1Pod, V1PodCondition, V1PodSpec, V1PodStatus } from '@kubernetes/client-node';
import { nodeAddress } from '../layout.ts';
import { now } from './clock.ts';
import type { Container } from './container.ts';
import { needsKind, useKind } from './refusal.ts';

/** A pod as the API server sends it. Its times are strings, whatever the library's types say. */
export interface PodObject extends V1Pod {
  metadata: V1ObjectMeta & { name: string; namespace: string; uid: string };
  spec: V1PodSpec;
}

export interface PodFacts {
  object: PodObject;
  containers: Container[];
  address: string | undefined;
  startTime: Date | undefined;
  /** Why the pod was ended before its containers had finished. */
  failure: { reason: string; message: string } | undefined;
}

export const isFinished = (phase?: string): boolean => phase === 'Succeeded' || phase === 'Failed';

/** Whether the containers after this one may start. */
export const hasInitialized = ({ role, result, run, previousLog }: Container): boolean =>
  role === 'app' || result?.exitCode === 0 || (role === 'sidecar' && Boolean(run?.started || previousLog || result));

export function isReady({ object, containers }: PodFacts): boolean {
  const isOpen = ({ conditionType }: { conditionType: string }): boolean =>
    object.status?.conditions?.some(({ type, status }) => type === conditionType && status === 'True') ?? false;
  return unready(containers).length === 0 && (object.spec.readinessGates ?? []).every(isOpen);
}

export function phaseOf({ containers, failure }: PodFacts): string {
  const apps = containers.filter(({ role }) => role === 'app');
  if (containers.every(({ result }) => result)) {
    return !failure && apps.every(({ result }) => result?.exitCode === 0) ? 'Succeeded' : 'Failed';
  }
  const hasRun = apps
    .map((app) => app.status())
    .every(({ state, lastState }) => !state?.waiting || lastState?.terminated);
  return hasRun ? 'Running' : 'Pending';
}

/** `earlier` holds the conditions as we last set them, whose transition times stand while they do not change. */
export function statusOf(pod: PodFacts, earlier: V1PodCondition[]): V1PodStatus {
  const { object, containers, address, startTime, failure } = pod;
  const phase = phaseOf(pod);
  const initialized = containers.every(hasInitialized);
  const names = unready(containers).join(' ');
  const whyUnready = isFinished(phase)
    ? { reason: phase === 'Succeeded' ? 'PodCompleted' : 'PodFailed' }
    : { reason: 'ContainersNotReady', message: `containers with unready status: [${names}]` };

  const condition = (type: string, holds: boolean, whyNot: object = {}): V1PodCondition => {
    const status = holds ? 'True' : 'False';
    const same = earlier.find((each) => each.type === type && each.status === status);
    return { type, status, lastTransitionTime: same?.lastTransitionTime ?? now(), ...(holds ? {} : whyNot) };
  };
  const ours = [
    condition('PodReadyToStartContainers', address !== undefined && !isFinished(phase)),
    condition('Initialized', initialized, { reason: 'ContainersNotInitialized' }),
    condition('Ready', isReady(pod), names ? whyUnready : { reason: 'ReadinessGatesNotReady' }),
    condition('ContainersReady', !names, whyUnready),
    condition('PodScheduled', true),
  ];
  const others = (object.status?.conditions ?? []).filter(({ type }) => !ours.some((each) => each.type === type));
  const waitingReason = containers.some(({ role }) => role !== 'app') ? 'PodInitializing' : undefined;

  return {
    phase,
    ...failure,
    observedGeneration: object.metadata.generation,
    conditions: [...others, ...ours],
    hostIP: nodeAddress,
    hostIPs: [{ ip: nodeAddress }],
    ...(address && { podIP: address, podIPs: [{ ip: address }] }),
    startTime,
    initContainerStatuses: containers.filter(({ role }) => role !== 'app').map((each) => each.status(waitingReason)),
    containerStatuses: containers.filter(({ role }) => role === 'app').map((each) => each.status(waitingReason)),
    ephemeralContainerStatuses: object.spec.ephemeralContainers?.map(({ name, image = '' }) => ({
      name,
      image,
      imageID: '',
      ready: false,
      restartCount: 0,
      state: { waiting: { reason: needsKind, message: `The embedded cluster runs no debug containers. ${useKind}` } },
    })),
  };
}

function unready(containers: Container[]): string[] {
  return containers.filter(({ role, run }) => role !== 'init' && !run?.ready).map(({ spec }) => spec.name);
}
