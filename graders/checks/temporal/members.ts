import type { Sweep } from './cel/expression.ts';

/** Values by name that are also one array, in no promised order. Every change takes constant time. */
export class Members {
  readonly values: unknown[] = [];
  readonly names: string[] = [];
  readonly #places = new Map<string, number>();

  /** Undefined removes the name. */
  set(name: string, value: unknown): void {
    const place = this.#places.get(name);
    if (value !== undefined) this.#put(place ?? this.names.length, name, value);
    else if (place !== undefined) {
      const [lastName = '', lastValue] = [this.names.pop(), this.values.pop()];
      this.#places.delete(name);
      if (lastName !== name) this.#put(place, lastName, lastValue);
    }
  }

  #put(place: number, name: string, value: unknown): void {
    this.#places.set(name, place);
    this.names[place] = name;
    this.values[place] = value;
  }
}

/** The running answer to a sweep. */
export class Tally {
  readonly sweep: Sweep;
  readonly #accepted = new Members();
  readonly #refused = new Members();
  readonly #errors = new Members();

  constructor(sweep: Sweep) {
    this.sweep = sweep;
  }

  set(name: string, member: unknown): void {
    for (const members of [this.#accepted, this.#refused, this.#errors]) members.set(name, undefined);
    if (member === undefined) return;
    try {
      (this.sweep.accepts(member) ? this.#accepted : this.#refused).set(name, member);
    } catch (error) {
      this.#errors.set(name, error);
    }
  }

  /** As in CEL, a member that settles the question outweighs another's error. */
  get value(): unknown {
    const { macro } = this.sweep;
    if (macro === 'all' && this.#refused.names.length > 0) return false;
    if (macro === 'exists' && this.#accepted.names.length > 0) return true;
    if (this.#errors.names.length > 0) throw this.#errors.values[0];
    return macro === 'filter' ? this.#accepted.values : macro === 'all';
  }

  describe(): string {
    const other = this.#refused.names[0] ?? this.#errors.names[0];
    const count = this.#accepted.names.length;
    return `${count} of them ${count === 1 ? 'fits' : 'fit'} ${this.sweep.source}${other ? `, but not ${other}` : ''}`;
  }
}
