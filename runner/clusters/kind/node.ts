import { join } from 'node:path';
import type { Site } from './site.ts';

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

export async function removeNode(site: Site): Promise<void> {
  // This is all that `kind delete` does to a one-node cluster, and it works without kind.
  if (!(await nodeState(site))) return;
  await site.step('Removing the cluster', ['docker', 'rm', '--force', '--volumes', site.node], {
    advice: 'Restart Docker, then try again.',
  });
}

export async function reviveNode(site: Site, state: string, signal: AbortSignal): Promise<void> {
  if (state === 'running') return;
  await site.step('Restarting the cluster', ['docker', state === 'paused' ? 'unpause' : 'start', site.node], {
    signal,
    advice: 'Run `scalelab down`, then try again on a new cluster.',
  });
}
