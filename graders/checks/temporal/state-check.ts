import type { Entry } from '../../recording/entries.ts';
import type { World } from '../../recording/world.ts';
import { type Cause, type Passed, passed, underway } from '../../verdict.ts';
import type { Check } from '../check.ts';
import type { Requirement, Rule } from './rule.ts';
import { Scene, type Shortfall } from './scene.ts';

/** A status that never comes to rest extends the wait by at most this many times the patience. */
const mostExtensions = 4;

/** Controllers write statuses, replica counts and lists. Any other field waits for the learner. */
const readsControllers = ({ expression }: Requirement): boolean =>
  expression.paths.some(([, part, field]) => typeof part !== 'string' || part === 'status' || field === 'replicas');

/** A check with no start condition: its requirements are met now, and have been for as long as it asks. */
export class StateCheck implements Check {
  readonly kinds: string[];
  readonly expected: string;
  readonly #world: World;
  readonly #rule: Rule;
  readonly #scene: Scene;
  readonly #requirements: Requirement[];
  #shortfall: Shortfall | undefined;
  #held: { since: number; identity: string } | undefined;
  #edits = 0;
  #editedAt = Number.NEGATIVE_INFINITY;
  #changedAt = Number.NEGATIVE_INFINITY;

  constructor(world: World, rule: Rule) {
    this.#world = world;
    this.#rule = rule;
    this.#scene = new Scene(world, rule);
    this.#requirements = [...rule.guards, ...rule.stages[0].goal];
    this.kinds = this.#scene.kinds;
    this.expected = rule.expected;
    if (this.#scene.inSight) this.#look();
  }

  observe(entry: Entry): void {
    const news = this.#scene.observe(entry);
    if (news === 'lost') this.#held = undefined;
    else if (news !== 'unchanged') this.#look();
  }

  judge(): Passed | Cause {
    const { hold } = this.#rule.stages[0];
    if (this.#shortfall) {
      const { cause, requirement } = this.#shortfall;
      const couldChange =
        this.#rule.patience !== undefined || (requirement ? readsControllers(requirement) : this.#hasList);
      return couldChange && this.#isPatient ? { ...cause, status: 'pending', moving: true } : cause;
    }
    const heldMs = this.#held ? this.#world.now - this.#held.since : -1;
    if (heldMs < hold * 1000) return underway('holding', `it has held for ${Math.floor(heldMs / 1000)} of ${hold} s`);
    const seen = this.#rule.passed ?? this.#scene.describe(this.#requirements);
    return passed(seen + (hold > 0 ? `, and it held for ${hold} s` : ''));
  }

  get #hasList(): boolean {
    return [...this.#rule.subjects.values()].some(({ isList }) => isList);
  }

  get #isPatient(): boolean {
    const { podStart, metricLag, sync } = this.#world.timing;
    const { patience = podStart + metricLag + 2 * sync } = this.#rule;
    const load = this.#world.generators.newest;
    const stirredAt = Math.max(this.#editedAt, load?.heardAt ?? Number.NEGATIVE_INFINITY);
    const from = Math.max(stirredAt, Math.min(this.#changedAt, stirredAt + mostExtensions * patience * 1000));
    return !this.#world.isPast(from, patience);
  }

  #look(): void {
    const { now } = this.#world;
    const { edits, identity } = this.#scene;
    const before = this.#shortfall;
    this.#shortfall = this.#scene.shortfall(this.#requirements);
    if (before?.cause.seen !== this.#shortfall?.cause.seen) this.#changedAt = now;
    if (edits !== this.#edits || (!before && this.#rule.patience !== undefined)) this.#editedAt = now;
    this.#edits = edits;
    if (this.#shortfall) this.#held = undefined;
    else if (this.#held?.identity !== identity) this.#held = { since: now, identity };
  }
}
