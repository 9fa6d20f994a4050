import { setTimeout as sleep } from 'node:timers/promises';
import type { Observation } from '../../graders/recording/entries.ts';
import type { KubeObject } from '../../graders/recording/objects.ts';
import type { KubeClient } from '../kube/client.ts';
import { Mirror } from '../kube/mirror.ts';
import { messageOf } from '../support/errors.ts';
import { recordable } from './redact.ts';
import { collectionPath } from './resources.ts';

export interface KindWatchOptions {
  client: KubeClient;
  kind: string;
  namespace: string;
  watchSeconds: number;
  emit(observation: Observation): void;
  signal: AbortSignal;
}

const discoveryMs = 500;

const isAsCreated = ({ metadata, status }: KubeObject): boolean => metadata.generation === 1 && !status;

/** Follows one kind, which may be a custom resource whose definition comes and goes. */
export class KindWatch {
  readonly #options: KindWatchOptions;
  #state: 'new' | 'listed' | 'unserved' | 'lost' = 'new';
  #current: { path: string; mirror: Mirror<KubeObject>; end: AbortController } | undefined;

  constructor(options: KindWatchOptions) {
    this.#options = options;
    void this.#run();
  }

  /** Whether everything that the server holds now has been emitted. */
  async isCurrent(): Promise<boolean> {
    return (await this.#path()) === undefined
      ? this.#state === 'unserved'
      : (this.#current?.mirror.isCurrent() ?? false);
  }

  #path(): Promise<string | undefined> {
    return collectionPath(this.#options.client, this.#options.kind, this.#options.namespace);
  }

  async #run(): Promise<void> {
    const { signal } = this.#options;
    while (!signal.aborted) {
      if (this.#state !== 'listed') {
        await this.#path().then(
          (path) => this.#follow(path),
          (error) => this.#current ?? this.#lose(messageOf(error)),
        );
      }
      await sleep(discoveryMs, undefined, { signal }).catch(() => {});
    }
    this.#current?.end.abort();
  }

  #follow(path: string | undefined): void {
    const { client, kind, watchSeconds, emit, signal } = this.#options;
    if (signal.aborted || (path !== undefined && path === this.#current?.path)) return;
    this.#current?.end.abort();
    this.#current = undefined;
    if (path === undefined) {
      if (this.#state !== 'unserved') emit({ type: 'list', kind, objects: [], unserved: true });
      this.#state = 'unserved';
      return;
    }
    const relay = (type: 'put' | 'delete') => (object: KubeObject) =>
      emit({ type, object: recordable(object), ...(object.kind !== kind && { kind }) });
    const listed = (objects: KubeObject[]): void => {
      if (this.#state === 'unserved' && !objects.every(isAsCreated))
        this.#lose(`${kind} changed before it was watched`);
      this.#state = 'listed';
      emit({ type: 'list', kind, objects: objects.map(recordable) });
    };
    const handlers = { listed, changed: relay('put'), deleted: relay('delete'), lost: this.#lose.bind(this) };
    const end = new AbortController();
    this.#current = { path, end, mirror: new Mirror(client, path, handlers, { signal: end.signal, watchSeconds }) };
  }

  #lose(reason: string): void {
    if (this.#state !== 'lost') this.#options.emit({ type: 'gap', kinds: [this.#options.kind], reason });
    this.#state = 'lost';
  }
}
