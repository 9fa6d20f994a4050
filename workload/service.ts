import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { host, podNamespace } from './host.ts';

export interface ServiceAddress {
  hostname: string;
  port: number;
  path: string;
}

const noSuchService = 'no Service has that name';
const refused = 'the connection was refused';
const causes: Record<string, string> = {
  ENOTFOUND: noSuchService,
  EAI_AGAIN: 'the name could not be looked up',
  ECONNREFUSED: refused,
  ABORT_ERR: 'no answer came in time',
};

export const serviceNameIn = (url: string): string | undefined =>
  URL.canParse(url) ? /^[a-z][a-z0-9-]*/.exec(new URL(url).hostname)?.[0] : undefined;

/** Accepts only the address of a Service in the pod's own namespace, so that load cannot leave the lab. */
export function serviceAddress(url: string): ServiceAddress {
  const namespace = podNamespace();
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const hostname = `${serviceNameIn(url)}.${namespace}.svc.cluster.local`;
  if (parsed?.protocol !== 'http:' || !`${hostname}.`.startsWith(`${parsed.hostname}.`)) {
    throw new Error(`--url must name a Service in the namespace ${namespace}, as in http://hello, not "${url}".`);
  }
  return { hostname, port: Number(parsed.port || 80), path: parsed.pathname + parsed.search };
}

/** Why a request failed, or else its answer. */
export interface Outcome {
  failure?: string;
  body?: string;
}

/** Asks on a connection of its own, since a Service balances connections. */
export async function ask(address: ServiceAddress, method: string, signal: AbortSignal): Promise<Outcome> {
  let socket: Socket | undefined;
  try {
    socket = await open(address, signal);
    const outgoing = request({ ...address, method, signal, createConnection: () => socket }).on('error', () => {});
    const [response] = (await once(outgoing.end(), 'response')) as [IncomingMessage];
    const body = await text(response);
    return response.statusCode === 200 ? { body } : { failure: `the answer was HTTP ${response.statusCode}` };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return { failure: causes[code] ?? message };
  } finally {
    socket?.destroy();
  }
}

/** Sends one request of a load. Resolves to why it failed. */
export async function sendRequest(address: ServiceAddress, signal: AbortSignal): Promise<string | undefined> {
  return (await ask(address, 'GET', signal)).failure;
}

export async function open({ hostname, port }: ServiceAddress, signal: AbortSignal): Promise<Socket> {
  // The final dot keeps the resolver from trying the name under other domains.
  if (!host.SCALELAB_ROUTER) return connect({ host: `${hostname}.`, port, family: 4 });
  const path = `${hostname}:${port}`;
  const tunnel = request({ socketPath: host.SCALELAB_ROUTER, method: 'CONNECT', path, signal, agent: false });
  const [response, socket] = (await once(tunnel.on('error', () => {}).end(), 'connect')) as [IncomingMessage, Socket];
  if (response.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(response.statusCode === 404 ? noSuchService : refused);
}
