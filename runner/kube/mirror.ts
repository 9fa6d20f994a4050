import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../support/errors.ts';
import type { KubeClient } from './client.ts';

interface Versioned {
  metadata?: { uid?: string; resourceVersion?: string };
}

interface List<T> {
  apiVersion: string;
  kind: string;
  metadata: { resourceVersion: string };
  items: T[];
}

export interface MirrorHandlers<T> {
  /** The whole collection: at the start, and again after every `lost`. */
  listed(objects: T[]): void;
  changed(object: T): void;
  deleted(object: T): void;
  /** Changes may go unseen from now until the next `listed`. */
  lost?(reason: string): void;
}

export interface MirrorOptions {
  signal: AbortSignal;
  /** The server ends each watch after this long, which proves that the connection was alive. */
  watchSeconds?: number;
  /** A watch that has not ended this much later has gone silent. */
  graceMs?: number;
}

const backoff = { firstMs: 100, longestMs: 2000 };

/** Follows one collection, such as `/api/v1/pods`, until the signal aborts: list, watch, and say when sight is lost. */
export class Mirror<T extends Versioned> {
  readonly #client: KubeClient;
  readonly #path: string;
  readonly #handlers: MirrorHandlers<T>;
  readonly #signal: AbortSignal;
  readonly #watchSeconds: number;
  readonly #graceMs: number;
  #versions = new Map<string | undefined, string | undefined>();
  #resourceVersion = '';
  #inSight = false;
  #lossReported = false;

  constructor(client: KubeClient, path: string, handlers: MirrorHandlers<T>, options: MirrorOptions) {
    this.#client = client;
    this.#path = path;
    this.#handlers = handlers;
    this.#signal = options.signal;
    this.#watchSeconds = options.watchSeconds ?? 20;
    this.#graceMs = options.graceMs ?? 5000;
    void this.#run();
  }

  /** Whether the handlers have been told everything that the server holds now. */
  async isCurrent(): Promise<boolean> {
    const { items } = await this.#client.get<List<T>>(this.#path);
    return this.#inSight && this.#matches(items);
  }

  async #run(): Promise<void> {
    let pauseMs = backoff.firstMs;
    while (!this.#signal.aborted) {
      try {
        await this.#list();
        while (!this.#signal.aborted && (await this.#watch()) === 'timed out') pauseMs = backoff.firstMs;
      } catch (error) {
        this.#lose(messageOf(error));
      }
      await sleep(pauseMs, undefined, { signal: this.#signal }).catch(() => {});
      pauseMs = Math.min(pauseMs * 2, backoff.longestMs);
    }
  }

  async #list(): Promise<void> {
    const { apiVersion, kind, metadata, items } = await this.#client.get<List<T>>(this.#path);
    this.#resourceVersion = metadata.resourceVersion;
    // A quiet collection's version expires as a matter of routine. If it is as we left it, nothing was missed.
    if (this.#signal.aborted || (this.#inSight && this.#matches(items))) return;
    if (this.#inSight) this.#lose('the watch expired');
    this.#versions = new Map(items.map((item) => [item.metadata?.uid, item.metadata?.resourceVersion]));
    this.#inSight = true;
    this.#lossReported = false;
    this.#handlers.listed(items.map((item) => ({ apiVersion, kind: kind.replace(/List$/, ''), ...item })));
  }

  #watch(): Promise<'timed out' | 'expired'> {
    const startedAt = performance.now();
    const lifeMs = this.#watchSeconds * 1000;
    const query = {
      resourceVersion: this.#resourceVersion,
      timeoutSeconds: this.#watchSeconds,
      allowWatchBookmarks: true,
    };
    const { promise, resolve, reject } = deferred<'timed out' | 'expired'>();
    let open = true;
    const onEvent = (type: string, object: T & { code?: number; message?: string }): void => {
      if (!open) return;
      try {
        if (type !== 'ERROR') this.#apply(type, object);
        else if (object.code === 410) resolve('expired');
        else reject(new Error(object.message));
      } catch (error) {
        // The library swallows whatever its callback throws.
        reject(error);
      }
    };
    const onEnd = (error?: { statusCode?: number }): void => {
      if (error?.statusCode === 410) resolve('expired');
      else if (error) reject(error);
      else if (performance.now() - startedAt < lifeMs * 0.9) reject(new Error('the watch was cut'));
      else resolve('timed out');
    };
    const silence = setTimeout(() => reject(new Error('the watch went silent')), lifeMs + this.#graceMs);
    const stop = (): void => resolve('timed out');
    this.#signal.addEventListener('abort', stop);
    const connection = this.#client.watch(this.#path, query, onEvent, onEnd);
    connection.catch(reject);
    return promise.finally(() => {
      open = false;
      clearTimeout(silence);
      this.#signal.removeEventListener('abort', stop);
      connection.then((controller) => controller.abort(), reject);
    });
  }

  #apply(type: string, object: T): void {
    const { uid, resourceVersion } = object.metadata ?? {};
    this.#resourceVersion = resourceVersion ?? this.#resourceVersion;
    if (type === 'DELETED') {
      if (this.#versions.delete(uid)) this.#handlers.deleted(object);
    } else if (type !== 'BOOKMARK' && this.#versions.get(uid) !== resourceVersion) {
      this.#versions.set(uid, resourceVersion);
      this.#handlers.changed(object);
    }
  }

  #matches(items: T[]): boolean {
    const isKnown = ({ metadata }: T): boolean => this.#versions.get(metadata?.uid) === metadata?.resourceVersion;
    return items.length === this.#versions.size && items.every(isKnown);
  }

  #lose(reason: string): void {
    this.#inSight = false;
    if (!this.#lossReported && !this.#signal.aborted) this.#handlers.lost?.(reason);
    this.#lossReported = true;
  }
}

function deferred<T>(): { promise: Promise<T>; resolve(value: T): void; reject(error: unknown): void } {
  let settle!: { resolve(value: T): void; reject(error: unknown): void };
  const promise = new Promise<T>((resolve, reject) => {
    settle = { resolve, reject };
  });
  return { promise, ...settle };
}
