import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReportActivity } from '../../support/activity.ts';
import { toolPath } from '../../tools/install.ts';
import type { StartRequest } from '../backend.ts';
import { clusterConfig, dnsPatch, nodeImage } from './config.ts';
import { hasImage, registryAdvice } from './images.ts';
import { configFile, nodeState, removeNode } from './node.ts';
import type { Site } from './site.ts';

interface Creation {
  signal: AbortSignal;
  /** The node's container runtime takes images from now on, while Kubernetes starts. */
  onRuntime(): void;
}

/** Resolves once the node's API server answers. */
export async function createNode(site: Site, request: StartRequest, creation: Creation): Promise<void> {
  const { signal } = creation;
  if (!(await hasImage(site, nodeImage(), signal))) {
    request.report({ label: "Downloading kind's node image, once" });
    await site.step("Pulling kind's node image", ['docker', 'pull', nodeImage()], { signal, advice: registryAdvice });
  }
  await writeFile(configFile(site), clusterConfig(request.pace, request.disposable));
  await runKind(site, request.report, creation);
  const kubectl = [toolPath('kubectl'), '--kubeconfig', site.kubeconfig, '--namespace=kube-system'];
  await site.step('Setting up DNS', [...kubectl, 'patch', 'deployment/coredns', '--patch', dnsPatch], { signal });
}

async function runKind(site: Site, report: ReportActivity, { signal, onRuntime }: Creation): Promise<void> {
  let phase = 'Creating the cluster';
  let running = true;
  const onLine = (line: string): void => {
    const begun = /^ • ([\w -]*\w)/.exec(line)?.[1];
    if (!begun) return;
    phase = begun;
    if (phase === 'Starting control-plane') onRuntime();
    report({ label: `kind: ${phase}` });
  };
  const stop = new AbortController();
  signal.throwIfAborted();
  signal.addEventListener('abort', async () => {
    // Docker goes on making a container whose client was killed, and it would appear after the clean-up.
    while (running && phase === 'Preparing nodes' && !(await nodeState(site).catch(() => 'unknown'))) await sleep(100);
    stop.abort(signal.reason);
  });

  const options = ['--name', site.name, '--image', nodeImage(), '--config', configFile(site), '--retain'];
  const create = [toolPath('kind'), 'create', 'cluster', '--kubeconfig', site.kubeconfig, ...options];
  const { ok, lines } = await site.attempt(create, { signal: stop.signal, onLine }).finally(() => {
    running = false;
  });
  signal.throwIfAborted();
  if (ok) return;
  // The node's own log is where a lack of inotify watches or cgroup controllers shows.
  await site.attempt(['docker', 'logs', site.node], { signal });
  await removeNode(site).catch(() => {});
  throw site.failure(`kind's step "${phase}"`, lines);
}
