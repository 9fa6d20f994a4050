import type { Entry, Header, Timing } from './entries.ts';
import { Generators } from './generators.ts';
import { isTrue, type KubeObject, type Pod } from './objects.ts';

type MetricsEntry = Extract<Entry, { type: 'metrics' | 'no-metrics' }>;

/** The cluster as of the last entry applied. */
export class World {
  readonly namespace: string;
  readonly timing: Timing;
  /** On a shared cluster, nothing outside the namespace can be seen, the Namespace object included. */
  readonly isShared: boolean;
  readonly generators = new Generators();
  now = 0;
  metrics: MetricsEntry | undefined;
  /** When the metrics API last came, went or began to answer, or the recorder last regained sight. */
  metricsChangedAt = 0;
  /** When the metrics API was first known to be installed. */
  metricsInstalledAt: number | undefined;
  /** When a poll last brought a pod's sample that was newer than those of the poll before. */
  samplesAdvancedAt = 0;
  #newestSample = 0;
  readonly #objects = new Map<string, Map<string, KubeObject>>();
  readonly #gaps = new Map<string, { reason: string; since: number }>();
  readonly #unserved = new Set<string>();
  readonly #unready = new Map<string, Pod>();

  constructor({ backend, namespace, timing }: Pick<Header, 'backend' | 'namespace' | 'timing'>) {
    this.isShared = backend === 'existing';
    this.namespace = namespace;
    this.timing = timing;
  }

  apply(entry: Entry): void {
    this.now = entry.t;
    switch (entry.type) {
      case 'list':
        if (entry.unserved) this.#unserved.add(entry.kind);
        else this.#unserved.delete(entry.kind);
        this.#list(entry.kind, entry.objects);
        break;
      case 'put':
        this.#put(entry.kind ?? entry.object.kind, entry.object);
        break;
      case 'delete':
        this.#delete(entry.kind ?? entry.object.kind, entry.object);
        break;
      case 'gap':
        for (const kind of entry.kinds) this.#gaps.set(kind, { reason: entry.reason, since: entry.t });
        break;
      case 'metrics':
      case 'no-metrics':
        this.#poll(entry);
        break;
      case 'report':
        if (entry.report.role === 'load') this.generators.hear(entry.pod, entry.report, entry.t);
    }
  }

  /** An object counts as gone from the moment that its deletion, or its namespace's, is accepted. */
  get<T extends KubeObject>(kind: string, name: string): T | undefined {
    const object = this.#objects.get(kind)?.get(name);
    return object && this.#lives(object) ? (object as T) : undefined;
  }

  all<T extends KubeObject>(kind: string): T[] {
    return [...(this.#objects.get(kind)?.values() ?? [])].filter((object) => this.#lives(object)) as T[];
  }

  /** Indexed, because it is asked after every entry, however many pods there are. */
  findUnreadyPod(isWanted: (pod: Pod) => boolean): Pod | undefined {
    for (const pod of this.#unready.values()) if (isWanted(pod)) return pod;
    return undefined;
  }

  hasListed(kind: string): boolean {
    return this.#objects.has(kind);
  }

  /** Whether the kind has been listed, and is not in a gap. */
  sees(kind: string): boolean {
    return this.#objects.has(kind) && !this.#gaps.has(kind);
  }

  /** False for a custom resource whose definition is not installed. */
  serves(kind: string): boolean {
    return !this.#unserved.has(kind);
  }

  /** Why a kind is unobserved now, if it is. */
  gapIn(kind: string): { reason: string; since: number } | undefined {
    return this.#gaps.get(kind);
  }

  /** Whether more than this many seconds lie between then and now. */
  isPast(then: number, seconds: number): boolean {
    return this.now > then + seconds * 1000;
  }

  #lives({ metadata }: KubeObject): boolean {
    const namespace = this.#objects.get('Namespace')?.get(metadata.namespace ?? '');
    return !metadata.deletionTimestamp && !namespace?.metadata.deletionTimestamp;
  }

  #poll(entry: MetricsEntry): void {
    const newestSample = newestSampleOf(entry);
    if (stageOf(entry) !== stageOf(this.metrics)) this.metricsChangedAt = entry.t;
    if (entry.type === 'metrics' || entry.installed) this.metricsInstalledAt ??= entry.t;
    if (newestSample > this.#newestSample) this.samplesAdvancedAt = entry.t;
    this.#newestSample = newestSample;
    this.metrics = entry;
  }

  #list(kind: string, objects: KubeObject[]): void {
    if (this.#gaps.delete(kind)) this.metricsChangedAt = this.now;
    const names = new Set(objects.map(({ metadata }) => metadata.name));
    for (const [name, old] of this.#objects.get(kind) ?? []) if (!names.has(name)) this.#delete(kind, old);
    this.#objects.set(kind, new Map());
    for (const object of objects) this.#put(kind, object);
  }

  #put(kind: string, object: KubeObject): void {
    const { name, deletionTimestamp } = object.metadata;
    this.#objects.get(kind)?.set(name, object);
    if (kind !== 'Pod') return;
    this.generators.put(object as Pod, this.now);
    if (deletionTimestamp || isTrue(object, 'Ready')) this.#unready.delete(name);
    else this.#unready.set(name, object as Pod);
  }

  #delete(kind: string, { metadata: { name, uid } }: KubeObject): void {
    const objects = this.#objects.get(kind);
    if (objects?.get(name)?.metadata.uid !== uid) return;
    objects?.delete(name);
    if (kind !== 'Pod') return;
    this.generators.end(name);
    this.#unready.delete(name);
  }
}

function stageOf(metrics: MetricsEntry | undefined): string {
  const answer = metrics?.type === 'no-metrics' ? `installed: ${metrics.installed}` : metrics?.type;
  return `${answer} ${metrics?.server?.pod}`;
}

function newestSampleOf(metrics: MetricsEntry): number {
  const samples = metrics.type === 'metrics' ? metrics.pods : [];
  return samples.reduce((newest, { timestamp }) => Math.max(newest, Date.parse(timestamp) || 0), 0);
}
