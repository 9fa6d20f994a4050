import { type Entry, type GeneratorReport, generatorLabel, type Header, type Timing } from './entries.ts';
import type { KubeObject, Pod } from './objects.ts';

type MetricsEntry = Extract<Entry, { type: 'metrics' | 'no-metrics' }>;

/** The newest load generator. It outlives its pod, because it may be why a step failed. */
export interface Generator {
  pod: Pod;
  seenAt: number;
  running: boolean;
  report?: GeneratorReport;
}

/** The cluster as of the last entry applied. */
export class World {
  readonly namespace: string;
  readonly timing: Timing;
  now = 0;
  metrics: MetricsEntry | undefined;
  /** When the metrics API last came, went or began to answer, or the recorder last regained sight. */
  metricsChangedAt = 0;
  generator: Generator | undefined;
  readonly #objects = new Map<string, Map<string, KubeObject>>();
  readonly #gaps = new Map<string, string>();

  constructor({ namespace, timing }: Pick<Header, 'namespace' | 'timing'>) {
    this.namespace = namespace;
    this.timing = timing;
  }

  apply(entry: Entry): void {
    this.now = entry.t;
    switch (entry.type) {
      case 'list':
        if (this.#gaps.delete(entry.kind)) this.metricsChangedAt = entry.t;
        this.#objects.set(entry.kind, new Map());
        if (entry.kind === 'Pod' && this.generator) this.generator.running = false;
        for (const object of entry.objects) this.#put(object);
        break;
      case 'put':
        this.#put(entry.object);
        break;
      case 'delete':
        this.#delete(entry.object);
        break;
      case 'gap':
        for (const kind of entry.kinds) this.#gaps.set(kind, entry.reason);
        break;
      case 'metrics':
      case 'no-metrics':
        if (stageOf(entry) !== stageOf(this.metrics)) this.metricsChangedAt = entry.t;
        this.metrics = entry;
        break;
      case 'report':
        if (entry.report.role === 'load' && entry.pod === this.generator?.pod.metadata.name) {
          this.generator.report = entry.report;
        }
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

  hasListed(kind: string): boolean {
    return this.#objects.has(kind);
  }

  /** Why a kind is unobserved now, if it is. */
  gapIn(kind: string): string | undefined {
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

  #put(object: KubeObject): void {
    this.#objects.get(object.kind)?.set(object.metadata.name, object);
    if (object.kind !== 'Pod' || object.metadata.labels?.[generatorLabel.key] !== generatorLabel.value) return;
    const pod = object as Pod;
    const running = !pod.metadata.deletionTimestamp && !['Succeeded', 'Failed'].includes(pod.status?.phase ?? '');
    const known = this.generator;
    if (known && known.pod.metadata.uid === pod.metadata.uid) Object.assign(known, { pod, running });
    else if (running) this.generator = { pod, running, seenAt: this.now };
  }

  #delete({ kind, metadata }: KubeObject): void {
    const objects = this.#objects.get(kind);
    if (objects?.get(metadata.name)?.metadata.uid === metadata.uid) objects?.delete(metadata.name);
    if (this.generator && this.generator.pod.metadata.uid === metadata.uid) this.generator.running = false;
  }
}

function stageOf(metrics: MetricsEntry | undefined): string {
  return metrics?.type === 'no-metrics' ? `installed: ${metrics.installed}` : `${metrics?.type}`;
}
