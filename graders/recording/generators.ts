import { type GeneratorReport, generatorLabel } from './entries.ts';
import type { Pod } from './objects.ts';

export interface Generator {
  pod: Pod;
  seenAt: number;
  running: boolean;
  report?: GeneratorReport;
  /** When its latest report came, or when it was first seen. */
  heardAt: number;
}

/** The load generators' pods. */
export class Generators {
  /** It outlives its pod, because it may be why a step failed. */
  newest: Generator | undefined;
  readonly #running = new Map<string, Generator>();

  get running(): Generator[] {
    return [...this.#running.values()];
  }

  put(pod: Pod, t: number): void {
    const { name, uid, labels, deletionTimestamp } = pod.metadata;
    if (labels?.[generatorLabel.key] !== generatorLabel.value) return;
    const known = this.#running.get(name);
    if (known?.pod.metadata.uid === uid && known) known.pod = pod;
    else this.end(name);
    if (deletionTimestamp || ['Succeeded', 'Failed'].includes(pod.status?.phase ?? '')) this.end(name);
    else if (!this.#running.has(name)) {
      this.newest = { pod, running: true, seenAt: t, heardAt: t };
      this.#running.set(name, this.newest);
    }
  }

  end(name: string): void {
    const generator = this.#running.get(name);
    if (generator) generator.running = false;
    this.#running.delete(name);
  }

  /** A last report can arrive after its pod has ended. */
  hear(name: string, report: GeneratorReport, t: number): void {
    const generator = this.#running.get(name) ?? this.newest;
    if (generator?.pod.metadata.name === name) Object.assign(generator, { report, heardAt: t });
  }
}
