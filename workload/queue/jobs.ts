/** A job whose worker has not been heard from for this long goes to another. It is above the longest job. */
export const leaseMs = 15_000;

/** A bounded queue. A job leaves it only when the worker that holds it says that it is finished. */
export class Jobs {
  done = 0;
  readonly #capacity: number;
  readonly #waiting: number[] = [];
  readonly #leases = new Map<number, { worker: string; until: number }>();
  #lastId = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get depth(): number {
    return this.#waiting.length + this.#leases.size;
  }

  /** False if there is no room. */
  add(): boolean {
    if (this.depth >= this.#capacity) return false;
    this.#waiting.push(++this.#lastId);
    return true;
  }

  /** Lends out the oldest job that nobody holds. */
  take(worker: string, now: number): number | undefined {
    const [abandoned] = [...this.#leases].find(([, { until }]) => until <= now) ?? [];
    const id = abandoned ?? this.#waiting.shift();
    if (id !== undefined) this.#leases.set(id, { worker, until: now + leaseMs });
    return id;
  }

  /** False if that worker does not hold that job. */
  finish(id: number, worker: string): boolean {
    if (this.#leases.get(id)?.worker !== worker) return false;
    this.#leases.delete(id);
    this.done += 1;
    return true;
  }
}
