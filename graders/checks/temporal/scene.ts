import type { Entry } from '../../recording/entries.ts';
import type { World } from '../../recording/world.ts';
import { type Cause, failed, notYet } from '../../verdict.ts';
import { problemOf, type Variables } from './cel/expression.ts';
import { Tally } from './members.ts';
import { reading } from './readings.ts';
import { oldName, type Requirement, type Rule, requirementsOf } from './rule.ts';
import { Subject } from './subject.ts';

/** Why requirements are not met. With no `requirement`, an object is absent. */
export interface Shortfall {
  cause: Cause;
  requirement?: Requirement;
}

/** The objects of one check, and what its expressions make of them. */
export class Scene {
  readonly kinds: string[];
  readonly subjects = new Map<string, Subject>();
  /** Whether every kind is observed. */
  inSight = false;
  readonly #world: World;
  readonly #tallies: Tally[];
  readonly #variables: Variables = {};
  readonly #remembered: [string, Subject][];
  #changes = 0;

  constructor(world: World, rule: Rule) {
    const expressions = requirementsOf(rule).map(({ expression }) => expression);
    this.#world = world;
    this.#tallies = expressions.flatMap(({ sweeps }) => sweeps.map((sweep) => new Tally(sweep)));
    for (const [name, reference] of rule.subjects) {
      const tallies = this.#tallies.filter(({ sweep }) => sweep.list === name);
      const subject = new Subject(world, reference, tallies);
      subject.refresh();
      this.subjects.set(name, subject);
      Object.defineProperty(this.#variables, name, { get: () => subject.value });
    }
    for (const tally of this.#tallies)
      Object.defineProperty(this.#variables, tally.sweep.name, { get: () => tally.value });
    const read = new Set(expressions.flatMap(({ paths }) => paths.map(([variable]) => variable)));
    this.#remembered = [...this.subjects].filter(([name]) => read.has(oldName(name)));
    this.kinds = [...new Set(['Namespace', ...[...this.subjects.values()].flatMap(({ kinds }) => kinds)])];
    this.#look();
  }

  /** Changes when an object is deleted or replaced by another of its name. */
  get identity(): string {
    return [...this.subjects.values()].map(({ uid }) => uid).join();
  }

  get edits(): number {
    return [...this.subjects.values()].reduce((sum, { edits }) => sum + edits, 0);
  }

  /** `regained` covers the first sight too: the objects are known, and how they came to be so is not. */
  observe(entry: Entry): 'unchanged' | 'changed' | 'lost' | 'regained' {
    if (entry.type !== 'gap' && entry.type !== 'list' && !('object' in entry)) return 'unchanged';
    const [wasInSight, changes] = [this.inSight, this.#changes];
    for (const subject of this.subjects.values()) subject.observe(entry);
    this.#look();
    if (this.inSight !== wasInSight) return wasInSight ? 'lost' : 'regained';
    return this.inSight && this.#changes !== changes ? 'changed' : 'unchanged';
  }

  /** The objects as they are now, under the names by which a later look reads them. */
  snapshot(): Variables {
    const copy = (value: unknown): unknown => (Array.isArray(value) ? [...value] : value);
    return Object.fromEntries(this.#remembered.map(([name, { value }]) => [oldName(name), copy(value)]));
  }

  /** The first requirement that is not met. An absent object or an error meets none, whatever was wanted. */
  shortfall(requirements: Requirement[], old?: Variables): Shortfall | undefined {
    const variables = Object.assign(this.#variables, old);
    for (const requirement of requirements) {
      const { expression, wanted, reason, seen, next, fails } = requirement;
      const absent = this.#absent(expression.paths.map(([variable]) => variable));
      if (absent) return absent;
      let problem = '';
      try {
        if (expression.evaluate(variables) === wanted) continue;
      } catch (error) {
        problem = `, so there is no answer (${problemOf(error)})`;
      }
      const values = this.describe([requirement]);
      const isExplained = problem.includes('no such key') && values.includes(' is not set');
      const found = isExplained ? values : values + problem;
      return { requirement, cause: (fails ? failed : notYet)(reason, seen ? `${seen}: ${found}` : found, next) };
    }
    return this.#absent(this.subjects.keys());
  }

  /** The values of the fields that these read. */
  describe(requirements: Requirement[]): string {
    const clauses = requirements.flatMap(({ expression: { paths, sweeps } }) => [
      ...paths.map((path) => reading(path, this.#variables)),
      ...this.#tallies.filter(({ sweep }) => sweeps.includes(sweep)).map((tally) => tally.describe()),
    ]);
    return [...new Set(clauses)].join(', ');
  }

  #absent(names: Iterable<string>): Shortfall | undefined {
    for (const name of names) {
      const subject = this.subjects.get(name);
      if (subject && !subject.isPresent) return { cause: subject.absence };
    }
    return undefined;
  }

  #look(): void {
    this.inSight = this.kinds.every((kind) => this.#world.sees(kind));
    this.#changes = 0;
    for (const { changes } of this.subjects.values()) this.#changes += changes;
  }
}
