import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { nodeImage } from '../../runner/clusters/kind/config.ts';
import { offerMetricsServer, supplyWorkload } from '../../runner/clusters/kind/images.ts';
import { removeNode } from '../../runner/clusters/kind/node.ts';
import { Site } from '../../runner/clusters/kind/site.ts';
import { findLab } from '../../runner/course/course.ts';
import { fillWorkingCopy } from '../../runner/course/working-copy.ts';
import { toolPath } from '../../runner/tools/install.ts';
import { kubectlIn, reachFirstReading, scaleUpAndDown } from './cycle.ts';
import { type Samples, type Scenario, stopwatch } from './scenario.ts';
import { memoryOfContainer, peakDuring } from './usage.ts';

const probe = (path: string): object => ({ httpGet: { path, port: 'https', scheme: 'HTTPS' }, periodSeconds: 10 });

/** Where the manifest of metrics-server 0.8.1 differs from ours, plus the one flag that kind needs. */
const upstream = {
  args: [
    '--cert-dir=/tmp',
    '--secure-port=10250',
    '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname',
    '--kubelet-use-node-status-port',
    '--metric-resolution=15s',
    '--kubelet-insecure-tls',
  ],
  resources: { requests: { cpu: '100m', memory: '200Mi' } },
  readinessProbe: { ...probe('/readyz'), initialDelaySeconds: 20 },
  livenessProbe: probe('/livez'),
};

async function writeManifests(dir: string): Promise<void> {
  fillWorkingCopy(findLab('05'), dir, { withAnswers: false, fast: false });
  const file = join(dir, 'metrics-server.yaml');
  const items = parseAllDocuments(await readFile(file, 'utf8')).map((document) => document.toJS());
  Object.assign(items.find(({ kind }) => kind === 'Deployment').spec.template.spec.containers[0], upstream);
  await writeFile(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
}

/** kind with no configuration. Its images arrive as they do for scalelab, so neither waits for a registry. */
async function createCluster(site: Site, signal: AbortSignal): Promise<void> {
  const create = [toolPath('kind'), 'create', 'cluster', '--name', site.name, '--image', nodeImage()];
  // Not cancelled: Docker would go on making the container, and it would appear after the clean-up.
  const node = site.step('Creating the stock cluster', create);
  const tasks = [node, supplyWorkload(site, node, signal), offerMetricsServer(site, node, signal)];
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

/** From nothing to nothing, as `scalelab test` goes. */
export const stock =
  (stopEarly: boolean): Scenario =>
  async (dir, signal) => {
    await writeManifests(dir);
    const site = new Site({ dir, id: `stock-${randomBytes(4).toString('hex')}` });
    const env = { KUBECONFIG: site.kubeconfig, KUBECACHEDIR: join(dir, 'kubectl-cache'), KUBERC: 'off' };
    const kubectl = kubectlIn(dir, env, signal);
    const elapsed = stopwatch();
    const samples: Samples = {};
    try {
      await createCluster(site, signal);
      await reachFirstReading(kubectl);
      samples.firstReading = [elapsed()];
      const cycle = scaleUpAndDown(kubectl, stopEarly);
      samples.mebibytes = [await peakDuring(cycle, () => memoryOfContainer(site.node), 5000)];
    } finally {
      await removeNode(site);
    }
    return { ...samples, seconds: [elapsed()] };
  };
