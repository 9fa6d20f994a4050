import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from './site.ts';

const removalPatienceMs = 60_000;

/** Written before the container is, so without it there is nothing to remove. */
export const configFile = (site: Site): string => join(site.dir, 'kind.json');

/** Docker's word for the state of the node's container, or an empty string if there is none. */
export function nodeState(site: Site, signal?: AbortSignal): Promise<string> {
  const filter = `label=io.x-k8s.kind.cluster=${site.name}`;
  return site.step('Looking for the cluster', ['docker', 'ps', '--all', '--filter', filter, '--format', '{{.State}}'], {
    signal,
    timeout: 30_000,
    advice: `Start Docker, then try again. If Docker is gone for good, delete ${site.dir}.`,
  });
}

/** Does all that `kind delete` does to a one-node cluster, and needs no kind. */
export async function removeNode(site: Site): Promise<void> {
  const giveUpAt = performance.now() + removalPatienceMs;
  // Docker lists a container that it is still creating, but reports its removal as done and then keeps it.
  for (let lines: string[] | undefined; await nodeState(site); ) {
    if (lines && performance.now() > giveUpAt) {
      throw site.failure('Removing the cluster', lines, 'Restart Docker, then try again.');
    }
    if (lines) await sleep(500);
    ({ lines } = await site.attempt(['docker', 'rm', '--force', '--volumes', site.node]));
  }
}

export async function reviveNode(site: Site, state: string, signal: AbortSignal): Promise<void> {
  if (state === 'running') return;
  await site.step('Restarting the cluster', ['docker', state === 'paused' ? 'unpause' : 'start', site.node], {
    signal,
    advice: 'Run `scalelab down`, then try again on a new cluster.',
  });
}
