import { mkdir, rm } from 'node:fs/promises';
import type { V1Pod, V1Service } from '@kubernetes/client-node';
import { KubeClient } from '../../../kube/client.ts';
import { Mirror } from '../../../kube/mirror.ts';
import type { Pace } from '../../backend.ts';
import { files, nodeName } from '../layout.ts';
import { sampling } from '../pace.ts';
import { kubeletApi } from './kubelet-api.ts';
import { metricsApi } from './metrics-api.ts';
import { isMetricsServer, standInForMetricsServer } from './metrics-stand-in.ts';
import { registerNode } from './node.ts';
import { Pods } from './pods.ts';
import type { Launch } from './program.ts';
import { startRouter } from './router.ts';
import { Routes } from './routes.ts';
import { serveApiServer } from './serve.ts';
import { runWorkload } from './workload.ts';

/** Plays the node for as long as this process lives. Resolves once the API holds the truth about its pods. */
export async function startAgent(kubeconfig: string, pace: Pace): Promise<void> {
  await rm(files.sockets, { recursive: true, force: true });
  await mkdir(files.sockets);
  const client = new KubeClient(kubeconfig);
  const launch: Launch = (request) =>
    isMetricsServer(request.spec) ? standInForMetricsServer(request, metrics) : runWorkload(request);
  const pods = new Pods({ client, launch, sampling: sampling[pace] });
  const metrics = metricsApi(client, pods);
  const routes = new Routes(pods);
  startRouter(routes);
  serveApiServer(files.kubelet, kubeletApi(pods));

  const forever = { signal: new AbortController().signal, watchSeconds: 60 };
  new Mirror<V1Service>(client, '/api/v1/services', routes, forever);
  new Mirror<V1Pod>(client, `/api/v1/pods?fieldSelector=spec.nodeName=${nodeName}`, pods, forever);
  await Promise.all([registerNode(client, forever), pods.reported]);
}
