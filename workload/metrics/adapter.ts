import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import type { Socket } from 'node:net';
import { parseArgs } from 'node:util';
import { listen } from '../host.ts';
import { numberOption } from '../options.ts';
import { type Answer, answer, refusal } from './apis.ts';
import { type Figure, parseLabels } from './figure.ts';

const port = 8443;
/** Pods publish every second. To serve an older figure would hide that one has hung. */
const staleMs = 10_000;
const mostConnections = 500;

/** The metrics adapter. Pods of any namespace PUT their figures, and the API server GETs them for the HPA. */
export async function adapter(args: string[]): Promise<void> {
  parseArgs({ args });
  // A figure lasts as long as its connection, so a pod that ends takes it along.
  const figures = new Map<Socket, Figure>();

  function respond({ method, url = '', socket }: IncomingMessage): Answer {
    const target = new URL(url, 'https://adapter');
    if (method === 'PUT' && target.pathname === '/figure') {
      const { namespace = '', pod = '', metric = '', labels = '', value } = Object.fromEntries(target.searchParams);
      const figure = { labels: parseLabels(labels), value: numberOption('value', value, 0, 1e9), at: new Date() };
      if (!figures.has(socket)) socket.on('close', () => figures.delete(socket));
      figures.set(socket, { namespace, pod, metric, ...figure });
      return { code: 200, body: {} };
    }
    if (method !== 'GET' || target.searchParams.has('watch')) return refusal(400, 'metrics can only be read, once');
    if (target.pathname === '/healthz') return { code: 200, body: {} };
    const fresh = [...figures.values()].filter(({ at }) => Date.now() - at.getTime() <= staleMs);
    return answer(target, fresh);
  }

  // The library is slow to load, and no other role needs it.
  const { selfSigned } = await import('./certificate.ts');
  // The API server closes idle connections itself. If we did too, a request could cross with the close.
  const server = createServer({ ...(await selfSigned()), keepAliveTimeout: 0 }, (request, response) => {
    const send = ({ code, body }: Answer): void =>
      void response.writeHead(code, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
    try {
      send(respond(request));
    } catch (error) {
      send(refusal(400, (error as Error).message));
    }
  });
  server.maxConnections = mostConnections;
  listen(server, port);
  console.log(`Serving external.metrics.k8s.io and custom.metrics.k8s.io on port ${port}.`);
}
