import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Agent, createServer, request as send } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Access } from '../../../runner/clusters/backend.ts';
import { sendJson } from '../../../runner/clusters/embedded/agent/serve.ts';
import { certFile, keyFile } from '../../../runner/clusters/embedded/layout.ts';
import { answerMetrics, withMetricsGroups } from './metrics-apis.ts';

export const clock = () => (performance.timeOrigin + performance.now()) / 1000;

/** The passes of one HPA, which is named like its target. */
export class Lane {
  served = {};
  #held?: () => void;
  #onHeld?: () => void;
  #onStatus?: (hpa: unknown) => void;

  /** Resolves once the controller waits at the start of a pass. */
  async waiting() {
    if (!this.#held) await new Promise<void>((resolve) => (this.#onHeld = resolve));
  }

  /** Lets one pass run. Every time that the controller reads during it lies between `start` and `end`. */
  async pass(served: object) {
    await this.waiting();
    this.served = served;
    const status = new Promise((resolve) => (this.#onStatus = resolve));
    const start = clock();
    this.release();
    return { start, written: await status, end: clock() };
  }

  hold(proceed: () => void) {
    this.#held = proceed;
    this.#onHeld?.();
  }

  release() {
    this.#held?.();
    this.#held = undefined;
  }

  finish(hpa: unknown) {
    this.#onStatus?.(hpa);
  }
}

/**
 * Stands between the controller and the API server. A pass begins by reading the scale, which is held here, and ends
 * by writing the status, which goes no further. The stored status thus stays empty, so that every pass writes one,
 * with just the conditions that it set, and none depends on how fresh the controller's cache is.
 */
export async function startGate({ server, ...tls }: Access, groups: object) {
  const lanes = new Map<string, Lane>();
  const agent = new Agent({ ...tls, keepAlive: true });
  const forward = (request: IncomingMessage, response: ServerResponse) => {
    const { method, url, headers } = request;
    const outgoing = send(`${server}${url}`, { method, headers, agent }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    request.pipe(outgoing);
  };

  const identity = { cert: readFileSync(certFile('server')), key: readFileSync(keyFile('server')) };
  const options = { ...identity, ca: tls.ca, requestCert: true, keepAliveTimeout: 0, requestTimeout: 0 };
  const gate = createServer(options, async (request, response) => {
    const [path] = (request.url ?? '').split('?');
    const [, namespace, resource, name, part] = /\/namespaces\/([^/]+)\/([^/]+)\/?([^/]*)\/?(.*)/.exec(path) ?? [];
    const lane = lanes.get(`${namespace}/${name}`);
    if (path === '/apis') return sendJson(response, withMetricsGroups(groups));
    if (path.includes('metrics.k8s.io/')) return answerMetrics(path, lanes.get(`${namespace}/web`)?.served, response);
    if (lane && part === 'scale' && request.method === 'GET') return lane.hold(() => forward(request, response));
    if (part !== 'status' && resource !== 'events') return forward(request, response);
    const body = (await json(request)) as object;
    sendJson(response, body);
    if (part === 'status') lane?.finish(body);
  }).listen(0, '127.0.0.1');
  await once(gate, 'listening');
  return { port: (gate.address() as AddressInfo).port, lanes };
}
