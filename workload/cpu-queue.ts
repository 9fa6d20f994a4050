import { cpuMicros } from './host.ts';

// Short, so that an overloaded pod sheds at once and falls idle as soon as the load ends.
const longestQueue = 8;
// The kernel's own accounting period for CPU limits.
const periodMs = 100;

/** Does work that costs a fixed amount of CPU time, one piece per turn of the event loop so that probes get theirs. */
export class CpuQueue {
  readonly #costMicros: number;
  readonly #limitMillicores: number;
  readonly #waiting: (() => void)[] = [];
  #wasAsked = false;
  #creditMicros = 0;
  #settled = { at: performance.now(), cpu: cpuMicros() };

  constructor(costMs: number, limitMillicores: number) {
    this.#costMicros = costMs * 1000;
    this.#limitMillicores = limitMillicores;
  }

  /** Calls `done` after the work, or returns false if there is no room for it. */
  offer(done: () => void): boolean {
    if (this.#waiting.length >= longestQueue) return false;
    if (this.#waiting.push(done) === 1) this.#schedule();
    return true;
  }

  /** Node accepts one connection a turn. Work waits for a turn with none, or probes would queue behind requests. */
  giveWay(): void {
    this.#wasAsked = true;
  }

  #schedule(): void {
    setTimeout(() => this.#work(), this.#throttleMs());
  }

  #work(): void {
    if (this.#wasAsked) {
      this.#wasAsked = false;
      setImmediate(() => this.#work());
      return;
    }
    const until = cpuMicros() + this.#costMicros;
    while (cpuMicros() < until);
    this.#waiting.shift()?.();
    if (this.#waiting.length > 0) this.#schedule();
  }

  /** A millicore is a microsecond of CPU time per millisecond. */
  #throttleMs(): number {
    if (this.#limitMillicores === Number.POSITIVE_INFINITY) return 0;
    const now = { at: performance.now(), cpu: cpuMicros() };
    const gained = (now.at - this.#settled.at) * this.#limitMillicores - (now.cpu - this.#settled.cpu);
    this.#creditMicros = Math.min(this.#creditMicros + gained, periodMs * this.#limitMillicores);
    this.#settled = now;
    return Math.max(0, -this.#creditMicros / this.#limitMillicores);
  }
}
