import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type Agent, type RequestOptions, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { Watch } from '@kubernetes/client-node/dist/watch.js';
import { ApiError } from './api-error.ts';

const requestTimeoutMs = 10_000;

/** The library makes an agent for every call, which would cost a TLS handshake each time. */
class OneAgentConfig extends KubeConfig {
  agent: Agent | undefined;

  override async applyToHTTPSOptions(options: RequestOptions): Promise<void> {
    await super.applyToHTTPSOptions(options);
    this.agent ??= Object.assign(options.agent as Agent, { keepAlive: true });
    options.agent = this.agent;
  }
}

/** Plain JSON over the Kubernetes API, by path. It knows one kubeconfig and never looks for another. */
export class KubeClient {
  readonly config = new OneAgentConfig();

  constructor(kubeconfigText: string) {
    this.config.loadFromString(kubeconfigText);
  }

  get<T>(path: string, accept?: string): Promise<T> {
    return this.#json('GET', path, undefined, accept);
  }

  create<T>(collection: string, object: object): Promise<T> {
    return this.#json('POST', collection, object);
  }

  /** A JSON merge patch: lists are replaced whole, and null removes a field. */
  patch<T>(path: string, changes: object): Promise<T> {
    return this.#json('PATCH', path, changes);
  }

  delete<T>(path: string, options?: object): Promise<T> {
    return this.#json('DELETE', path, options);
  }

  /** A response that keeps coming, such as a followed log. */
  stream(path: string, signal: AbortSignal): Promise<IncomingMessage> {
    return this.#send('GET', path, signal);
  }

  watch(...request: Parameters<Watch['watch']>): Promise<AbortController> {
    return new Watch(this.config).watch(...request);
  }

  close(): void {
    this.config.agent?.destroy();
  }

  async #json<T>(method: string, path: string, body?: object, accept?: string): Promise<T> {
    const response = await this.#send(method, path, AbortSignal.timeout(requestTimeoutMs), body, accept);
    return JSON.parse(await text(response)) as T;
  }

  async #send(
    method: string,
    path: string,
    signal: AbortSignal,
    body?: object,
    accept?: string,
  ): Promise<IncomingMessage> {
    const payload = body === undefined ? '' : JSON.stringify(body);
    const options: RequestOptions = {
      method,
      signal,
      headers: {
        'user-agent': 'scalelab',
        ...(accept && { accept }),
        'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        'content-length': Buffer.byteLength(payload),
      },
    };
    await this.config.applyToHTTPSOptions(options);
    const url = `${this.config.getCurrentCluster()?.server}${path}`;
    const outgoing = request(url, options);
    const responded = once(outgoing, 'response');
    // Once there is a response, it reports the errors.
    outgoing.on('error', () => {}).end(payload);
    const [response] = (await responded) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    const answer = await text(response);
    const isStatusObject = response.headers['content-type'] === 'application/json';
    throw new ApiError(status, isStatusObject ? JSON.parse(answer).message : answer.trim());
  }
}
