import type { Entry } from '../../recording/entries.ts';
import type { World } from '../../recording/world.ts';
import { type Cause, inconclusive, notYet, type Passed } from '../../verdict.ts';
import type { Check } from '../check.ts';
import type { Variables } from './cel/expression.ts';
import { Interval } from './interval.ts';
import type { Requirement, Rule } from './rule.ts';
import { Scene } from './scene.ts';

const again = 'undo it if need be, and do it again';
const unseenStart = notYet('not-started', 'it had started before scalelab was watching', again);
const spoiled = inconclusive('gap', 'the cluster was out of sight for part of the try', again);

/** A check with a start condition. Each start that is seen opens an interval, and one good interval passes. */
export class IntervalCheck implements Check {
  readonly kinds: string[];
  readonly expected: string;
  readonly #world: World;
  readonly #rule: Rule;
  readonly #when: Requirement[];
  readonly #scene: Scene;
  /** The start condition compares with the objects of before, so each time that it holds is a start. */
  readonly #isTransition: boolean;
  #open: Interval[] = [];
  #pass: { finding: Passed; identity: string } | undefined;
  #lastTry: Cause | undefined;
  #waiting: Cause | undefined;
  #before: { old: Variables; identity: string } = { old: {}, identity: '' };
  #hasLostSight = false;

  constructor(world: World, rule: Rule, when: Requirement[]) {
    this.#world = world;
    this.#rule = rule;
    this.#when = when;
    this.#scene = new Scene(world, rule);
    this.#isTransition = when.some(({ expression }) => expression.paths.some(([name]) => !rule.subjects.has(name)));
    this.kinds = this.#scene.kinds;
    this.expected = rule.expected;
    if (this.#scene.inSight) this.#seekStart(false);
  }

  observe(entry: Entry): void {
    const news = this.#scene.observe(entry);
    if (news === 'lost') {
      if (this.#open.length > 0) this.#lastTry = spoiled;
      this.#open = [];
      this.#hasLostSight = true;
      return;
    }
    for (const interval of this.#open) interval.wait(entry.t);
    if (news !== 'unchanged') this.#seekStart(news === 'changed');
    if (this.#open.length === 0) return;
    for (const interval of this.#open) {
      if (news === 'changed' || interval.isDue(entry.t)) interval.look(entry.t);
      const { finding } = interval;
      if (finding.status === 'passed') this.#pass = { finding, identity: this.#scene.identity };
      else if (!finding.moving) this.#lastTry = finding;
    }
    this.#open = this.#open.filter(({ finding }) => finding.moving);
  }

  judge(): Passed | Cause {
    return this.#pass?.finding ?? this.#open.at(-1)?.finding ?? this.#lastTry ?? this.#waiting ?? unseenStart;
  }

  #seekStart(isLive: boolean): void {
    const { identity } = this.#scene;
    const [before, now] = [this.#before, this.#scene.snapshot()];
    const isSame = identity === before.identity;
    // A new object has no past, and one that changed out of sight has none that counts.
    const old = isSame && isLive ? before.old : now;
    const wasWaiting = this.#waiting !== undefined || !isSame;
    // Nothing starts while an object is absent, so that is told first.
    const shortfall = this.#scene.shortfall([]) ?? this.#scene.shortfall(this.#when, old);
    if (this.#pass?.identity !== identity) this.#pass = undefined;
    if (isLive && !shortfall && (wasWaiting || this.#isTransition)) {
      this.#open.push(new Interval(this.#scene, this.#rule, old, this.#world.now));
    } else if (!isLive && this.#hasLostSight && (wasWaiting || this.#isTransition)) {
      if (!this.#scene.shortfall(this.#when, before.old)) this.#lastTry = spoiled;
    }
    this.#waiting = shortfall?.cause;
    this.#before = { old: now, identity };
  }
}
