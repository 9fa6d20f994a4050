import { availableParallelism, cpus, freemem, release, totalmem, type } from 'node:os';
import type { V1Node } from '@kubernetes/client-node';
import { hasStatus } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import { Mirror, type MirrorOptions } from '../../../kube/mirror.ts';
import { kubeletPort, nodeAddress, nodeName } from '../layout.ts';
import type { Usage } from './program.ts';
import { capacity, machineBytes } from './room.ts';

const nodes = '/api/v1/nodes';
const architecture = process.arch === 'x64' ? 'amd64' : process.arch;

/** Creates or refreshes the Node, and creates it again whenever it is deleted. */
export async function registerNode(client: KubeClient, options: MirrorOptions): Promise<void> {
  const { gitVersion } = await client.get<{ gitVersion: string }>('/version');
  const register = async (): Promise<void> => {
    const node = describeNode(gitVersion);
    await client.create(nodes, node).catch((error) => {
      if (!hasStatus(error, 409)) throw error;
      return client.patch(`${nodes}/${nodeName}/status`, { status: node.status });
    });
  };
  const again = (): void => void register().catch(console.error);
  await register();
  const handlers = { listed: (found: V1Node[]) => found.length > 0 || again(), changed: () => {}, deleted: again };
  new Mirror<V1Node>(client, `${nodes}?fieldSelector=metadata.name=${nodeName}`, handlers, options);
}

function describeNode(version: string): V1Node {
  const resources = {
    cpu: `${availableParallelism()}`,
    memory: `${Math.floor(machineBytes / 1024)}Ki`,
    pods: `${capacity.pods}`,
  };
  const now = new Date();
  return {
    metadata: {
      name: nodeName,
      // Manifests select Linux nodes, and the workload runs the same on a Mac.
      labels: { 'kubernetes.io/hostname': nodeName, 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': architecture },
    },
    status: {
      capacity: resources,
      allocatable: resources,
      addresses: [
        { type: 'InternalIP', address: nodeAddress },
        { type: 'Hostname', address: nodeName },
      ],
      daemonEndpoints: { kubeletEndpoint: { Port: kubeletPort } },
      conditions: [
        {
          type: 'Ready',
          status: 'True',
          reason: 'AgentReady',
          message: "scalelab's node agent stands in for the kubelet",
          lastHeartbeatTime: now,
          lastTransitionTime: now,
        },
      ],
      nodeInfo: {
        architecture,
        operatingSystem: process.platform,
        osImage: type(),
        kernelVersion: release(),
        kubeletVersion: `${version.replace(/[-+].*/, '')}+scalelab`,
        containerRuntimeVersion: `node://${process.versions.node}`,
        kubeProxyVersion: '',
        bootID: '',
        machineID: '',
        systemUUID: '',
      },
    },
  };
}

/** The whole machine's. Inside a container, its load is scaled to the cores that the Node declares. */
export async function machineUsage(): Promise<Usage> {
  const cores = cpus();
  const busyMs = cores.reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);
  return {
    cpuMicros: (busyMs * 1000 * availableParallelism()) / (cores.length || 1),
    rssBytes: totalmem() - freemem(),
  };
}
