import { dequal as same } from 'dequal/lite';
import type { Entry, QueueReport } from '../../recording/entries.ts';
import type { Pod } from '../../recording/objects.ts';
import type { World } from '../../recording/world.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../../verdict.ts';

export const fillAgain = 'fill the queue';

/** Follows the namespace's queue, one life of one pod at a time. */
export class Queue {
  report: QueueReport | undefined;
  readonly #world: World;
  #pod: Pod | undefined;
  #heardAt: number;

  constructor(world: World) {
    this.#world = world;
    this.#heardAt = world.now;
  }

  /** Returns why the queue's jobs were lost, if this entry shows that they were. */
  see(entry: Entry): Cause | undefined {
    const { depth = 0, seconds = 0 } = this.report ?? {};
    if (entry.type === 'gap') this.report = this.#pod = undefined;
    if (entry.type === 'list') this.#heardAt = entry.t;
    const current = this.#pod?.metadata;
    if (current && this.#world.get('Pod', current.name)?.metadata.uid !== current.uid) {
      this.report = this.#pod = undefined;
      this.#heardAt = entry.t;
      const seen = `the queue's pod was deleted, and its backlog of ${depth} with it`;
      return depth > 0 ? failed('queue-lost', seen, `leave the queue running, and ${fillAgain} again`) : undefined;
    }
    if (entry.type !== 'report' || entry.report.role !== 'queue') return undefined;
    this.#pod ??= this.#world.get<Pod>('Pod', entry.pod);
    if (this.#pod?.metadata.name !== entry.pod || same(entry.report, this.report)) return undefined;
    this.report = entry.report;
    this.#heardAt = entry.t;
    if (entry.report.seconds > seconds || depth === 0) return undefined;
    return inconclusive(
      'queue-restarted',
      `the queue restarted, and lost its backlog of ${depth}`,
      `${fillAgain} again`,
    );
  }

  /** Why there is no news of the queue. */
  whySilent(): Cause | undefined {
    const world = this.#world;
    if (!world.isPast(this.#heardAt, world.timing.podStart)) {
      return this.report ? undefined : underway('queue-starting', 'the queue has not reported yet');
    }
    if (!this.#pod) return notYet('no-queue', 'no queue is running', 'create it again');
    return inconclusive(
      'queue-silent',
      'the queue has stopped reporting',
      `read kubectl logs ${this.#pod.metadata.name}`,
    );
  }

  /** Whether jobs may be on their way. The queue reports once a second, so it trails the generator. */
  get isFilling(): boolean {
    const generator = this.#world.generators.newest;
    return generator !== undefined && (generator.running || !this.#world.isPast(generator.heardAt, 3));
  }
}
