import type { KubeClient } from '../../../kube/client.ts';
import { nodeName } from '../layout.ts';
import { now } from './clock.ts';
import type { PodObject } from './pod-status.ts';

export type Announce = (type: 'Normal' | 'Warning', reason: string, message: string) => void;

const repeatEveryMs = 5000;
// One at a time for the whole node, so that a flood of pods cannot crowd out status updates.
let queue: Promise<unknown> = Promise.resolve();

/** Writes a pod's events, in order. A repeat raises the first one's count. As with a kubelet, a lost one stays lost. */
export function announcer(client: KubeClient, { metadata: { name, namespace, uid } }: PodObject): Announce {
  const collection = `/api/v1/namespaces/${namespace}/events`;
  const seen = new Map<string, { name: string; count: number; sentAt: number }>();

  return (type, reason, message) => {
    const at = now();
    // Names sort in the order of events, which their timestamps, in whole seconds, cannot show.
    const event = seen.get(message) ?? {
      name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${(at.getTime() * 1000 + seen.size).toString(16)}`,
      count: 0,
      sentAt: Number.NEGATIVE_INFINITY,
    };
    seen.set(message, event);
    event.count += 1;
    if (performance.now() - event.sentAt < repeatEveryMs) return;
    event.sentAt = performance.now();

    const latest = { count: event.count, lastTimestamp: at };
    const create = (): Promise<unknown> =>
      client.create(collection, {
        metadata: { name: event.name },
        involvedObject: { apiVersion: 'v1', kind: 'Pod', name, namespace, uid },
        source: { component: 'scalelab-agent', host: nodeName },
        firstTimestamp: at,
        type,
        reason,
        message,
        ...latest,
      });
    const repeat = (): Promise<unknown> => client.patch(`${collection}/${event.name}`, latest).catch(create);
    queue = queue.then(event.count === 1 ? create : repeat).catch(() => {});
  };
}
