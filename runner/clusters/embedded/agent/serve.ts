import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { TLSSocket } from 'node:tls';
import { ApiError } from '../../../kube/api-error.ts';
import { messageOf } from '../../../support/errors.ts';
import { certFile, keyFile, proxyName } from '../layout.ts';

/** Answers a request, or throws an ApiError. */
export type Handler = (url: URL, response: ServerResponse, method?: string) => void | Promise<void>;

const reasons: Record<number, string> = {
  400: 'BadRequest',
  403: 'Forbidden',
  404: 'NotFound',
  405: 'MethodNotAllowed',
};

/** Serves HTTPS on a socket, to the API server alone, which has already authorized whoever is asking. */
export function serveApiServer(socket: string, handler: Handler): Server {
  const tls = {
    ca: readFileSync(certFile('ca')),
    cert: readFileSync(certFile('agent')),
    key: readFileSync(keyFile('agent')),
    requestCert: true,
    rejectUnauthorized: true,
  };
  // The API server closes idle connections itself. If we did too, a request could cross with the close.
  return createServer({ ...tls, keepAliveTimeout: 0 }, async (request, response) => {
    try {
      const { subject } = (request.socket as TLSSocket).getPeerCertificate();
      if (subject.CN !== proxyName) throw new ApiError(403, 'Only the API server may call the node agent');
      await handler(new URL(request.url ?? '/', 'https://agent'), response, request.method);
    } catch (error) {
      const code = error instanceof ApiError ? error.status : 500;
      const status = { status: 'Failure', code, reason: reasons[code], message: messageOf(error) };
      sendJson(response, { kind: 'Status', apiVersion: 'v1', ...status }, code);
    }
  }).listen(socket);
}

export function sendJson(response: ServerResponse, body: object, code = 200): void {
  response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
