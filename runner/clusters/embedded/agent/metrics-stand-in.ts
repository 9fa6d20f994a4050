import { once } from 'node:events';
import type { V1Container } from '@kubernetes/client-node';
import { cpuMicros } from '../../../../workload/host.ts';
import type { LaunchRequest, Program } from './program.ts';
import { type Handler, serveApiServer } from './serve.ts';

export const standInNotice =
  "This is not the real metrics-server: on the embedded cluster, scalelab's node agent measures the pods and serves metrics.k8s.io in its place";

export const isMetricsServer = ({ image = '' }: V1Container): boolean =>
  /(^|\/)metrics-server([:@][^/]*)?$/.test(image);

/** Serves the metrics API from within the agent, for as long as the container runs. Its usage is the agent's. */
export function standInForMetricsServer({ spec, socket, log }: LaunchRequest, metrics: Handler): Program {
  const words = [...(spec.command ?? []), ...(spec.args ?? [])].join(' ');
  const port = Number(/--secure-port[= ](\d+)/.exec(words)?.[1] ?? 443);
  const server = serveApiServer(socket, metrics);
  log.append(standInNotice);
  return {
    running: once(server, 'listening'),
    exited: once(server, 'close').then(() => 0),
    port: () => port,
    usage: async () => ({ cpuMicros: cpuMicros(), rssBytes: process.memoryUsage.rss() }),
    kill: () => server.close().closeAllConnections(),
  };
}
