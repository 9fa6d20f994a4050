import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { toolPath } from '../../tools/install.ts';
import type { StartRequest } from '../backend.ts';
import { clusterConfig, nodeImage } from './config.ts';
import { hasImage, registryAdvice } from './images.ts';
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

export async function createNode(site: Site, request: StartRequest, signal: AbortSignal): Promise<void> {
  const { report } = request;
  const image = nodeImage();
  if (!(await hasImage(site, image, signal))) {
    report({ label: "Downloading kind's node image, once" });
    await site.step("Pulling kind's node image", ['docker', 'pull', image], { signal, advice: registryAdvice });
  }
  await writeFile(configFile(site), clusterConfig(request.pace, request.disposable));

  let phase = 'Creating the cluster';
  const stop = new AbortController();
  // Docker goes on making a container whose client was killed, and it would appear after the clean-up.
  const stopIfSafe = (): void => {
    if (signal.aborted && phase !== 'Preparing nodes') stop.abort(signal.reason);
  };
  const onLine = (line: string): void => {
    const begun = /^ • ([\w -]*\w)/.exec(line)?.[1];
    if (begun) {
      phase = begun;
      report({ label: `kind: ${phase}` });
    }
    stopIfSafe();
  };
  signal.addEventListener('abort', stopIfSafe);
  stopIfSafe();
  const options = ['--name', site.name, '--image', image, '--config', configFile(site), '--retain'];
  const create = [toolPath('kind'), 'create', 'cluster', '--kubeconfig', site.kubeconfig, ...options];
  const { ok, lines } = await site.attempt(create, { signal: stop.signal, onLine });
  signal.throwIfAborted();
  if (ok) return;
  // The node's own log is where a lack of inotify watches or cgroup controllers shows.
  await site.attempt(['docker', 'logs', site.node], { signal });
  await removeNode(site).catch(() => {});
  throw site.failure(`kind's step "${phase}"`, lines);
}

export async function reviveNode(site: Site, state: string, signal: AbortSignal): Promise<void> {
  if (state === 'running') return;
  await site.step('Restarting the cluster', ['docker', state === 'paused' ? 'unpause' : 'start', site.node], {
    signal,
    advice: 'Run `scalelab down`, then try again on a new cluster.',
  });
}
