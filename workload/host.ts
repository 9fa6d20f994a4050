// What the program needs from wherever it runs. A container provides it by itself. The embedded node has no
// containers, so it sets these variables and holds the other end of an IPC channel.
import { readFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { hostname } from 'node:os';

export interface HostVariables {
  /** A socket to listen on instead of the port. */
  SCALELAB_SOCKET?: string;
  /** A socket that takes `CONNECT name.namespace.svc.cluster.local:port`. */
  SCALELAB_ROUTER?: string;
  SCALELAB_NAMESPACE?: string;
  SCALELAB_POD?: string;
  /** Millicores. With no cgroup to throttle it, the program throttles itself. */
  SCALELAB_CPU_LIMIT?: string;
}

export type MessageToHost = { listening: number } | { cpuMicros: number; rssBytes: number };

export const host = process.env as HostVariables;

export const podName = (): string => host.SCALELAB_POD ?? hostname();
export const podNamespace = (): string =>
  host.SCALELAB_NAMESPACE ?? readFileSync('/var/run/secrets/kubernetes.io/serviceaccount/namespace', 'utf8');

export function cpuMicros(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

const tell = (message: MessageToHost): void => void process.send?.(message, undefined, {}, () => {});

export function obeyHost(): void {
  // The first process of a container ignores signals that it does not handle.
  process.on('SIGTERM', () => process.exit(0));
  process.on('disconnect', () => process.exit(0));
  process.on('message', () => tell({ cpuMicros: cpuMicros(), rssBytes: process.memoryUsage.rss() }));
}

export function listen(server: Server, port: number): void {
  server.listen(host.SCALELAB_SOCKET ?? port, () => tell({ listening: port }));
}
