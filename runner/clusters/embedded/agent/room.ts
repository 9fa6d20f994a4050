import { totalmem } from 'node:os';
import type { V1Container } from '@kubernetes/client-node';

export const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** Each container is a process on the learner's machine, which nothing else holds back. */
export const capacity = {
  pods: 40,
  containers: 60,
  generators: 6,
  cacheMiB: Math.min(2048, Math.floor(machineBytes / 4 / 2 ** 20)),
};

export const noRoom = `Waiting for room: the embedded node runs at most ${capacity.pods} pods, with ${capacity.containers} containers, ${capacity.generators} load generators and ${capacity.cacheMiB} MiB of --cache-mb between them.`;

/** As the workload reads it: the last of a repeated option counts. */
function cacheMiBOf({ args = [] }: V1Container): number {
  const words = args.flatMap((arg) => arg.split('='));
  const at = words.lastIndexOf('--cache-mb');
  return at < 0 ? 0 : Math.max(0, Number(words[at + 1]) || 0);
}

/** Whether the node can run these pods, each given as its containers, all at once. */
export function haveRoom(pods: V1Container[][]): boolean {
  const containers = pods.flat();
  return (
    pods.length <= capacity.pods &&
    containers.length <= capacity.containers &&
    containers.filter(({ args }) => args?.[0] === 'load').length <= capacity.generators &&
    containers.reduce((sum, container) => sum + cacheMiBOf(container), 0) <= capacity.cacheMiB
  );
}
