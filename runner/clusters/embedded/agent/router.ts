import { createServer } from 'node:http';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { ApiError } from '../../../kube/api-error.ts';
import { files } from '../layout.ts';
import type { Routes } from './routes.ts';

/** The cluster's network: an HTTP CONNECT proxy for the pods and the API server, that only ever opens sockets of ours. */
export function startRouter(routes: Routes): void {
  createServer((_, response) => response.writeHead(405).end())
    .on('connect', ({ url = '' }, client, head) => {
      client.on('error', () => {});
      const [host = '', port] = url.toLowerCase().split(':');
      try {
        tunnel(client, head, routes.socketFor(host, Number(port)));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refuse(client, error.status, error.message);
      }
    })
    .listen(files.router);
}

function tunnel(client: Duplex, head: Buffer, socket: string): void {
  const server = connect({ path: socket, allowHalfOpen: true });
  client.on('close', () => server.destroy());
  server.on('error', () => refuse(client, 503, 'The pod refused the connection'));
  server.on('connect', () => {
    server.removeAllListeners('error').on('error', () => client.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    if (head.length > 0) server.write(head);
    client.pipe(server).pipe(client);
  });
}

function refuse(client: Duplex, status: number, reason: string): void {
  client.end(`HTTP/1.1 ${status} ${reason}\r\nContent-Length: 0\r\n\r\n`, () => client.destroy());
}
