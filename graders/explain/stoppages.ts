// Why the HPA's last pass stopped, going by its own condition.
import type { Condition, Hpa } from '../recording/objects.ts';

export interface Stop {
  headline: string;
  remedy: string;
}

type Words = [brief: string, remedy: string];

const byReason = new Map<string, Words>([
  ['FailedGetScale', ['it cannot read its target', 'Create the target, or correct scaleTargetRef.']],
  ['FailedUpdateScale', ['its last rescale was refused', 'Remove what refuses the change to the target.']],
  ['ScalingDisabled', ['its target is scaled to 0', 'Scale the target to 1 or more.']],
  ['InvalidSelector', ['its target has no usable selector', "Give the target's scale a selector."]],
  [
    'AmbiguousSelector',
    ['another HPA selects the same pods', 'Delete one of them, or give their targets distinct selectors.'],
  ],
]);

const serverOf = (reason: string): string => (reason.includes('Resource') ? 'metrics-server' : 'the metrics adapter');

/** A fault of a whole metrics API, which no pod or sample can show. */
export function outageOf({ reason = '', message = '' }: Condition): Words | undefined {
  const server = serverOf(reason);
  if (/could not find the requested resource|no custom metrics API/.test(message)) {
    return ['nothing serves its metric', `Install ${server}, or have it serve this metric.`];
  }
  if (!message.includes('unable to handle the request')) return undefined;
  return [`${server} does not answer`, `Bring ${server} back. kubectl get apiservices shows why it is unavailable.`];
}

export function stopOf({ status }: Hpa, condition: Condition): Stop {
  const { reason = '', message = '' } = condition;
  const otherwise: Words = message.includes('missing request')
    ? ['a container has no request', 'Set the request that its message names.']
    : ['it cannot read a metric', `It tries again on every pass. If the message stays, check ${serverOf(reason)}.`];
  const [brief, remedy] = byReason.get(reason) ?? outageOf(condition) ?? otherwise;
  const state = reason === 'FailedGetScale' ? 'Not scaling' : `Stuck at ${status?.currentReplicas ?? 0}`;
  return { headline: `${state}: the HPA says that ${brief}`, remedy };
}
