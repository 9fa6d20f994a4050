import { type Cause, failed, type Passed, passed, underway } from '../../verdict.ts';
import { seconds } from '../../wording.ts';
import type { Variables } from './cel/expression.ts';
import type { Rule, Stage } from './rule.ts';
import type { Scene } from './scene.ts';

/** One try at a check, from its start condition to a pass or a failure. */
export class Interval {
  /** It is over once this is no longer `moving`. */
  finding: Passed | Cause = underway('started', 'it has started');
  readonly #scene: Scene;
  readonly #rule: Rule;
  readonly #old: Variables;
  readonly #identity: string;
  readonly #startedAt: number;
  readonly #stages: Stage[];
  /** Later stages that are met ahead of their turn, which does not count. */
  readonly #early = new Set<Stage>();
  #stageSince: number;
  #metSince: number | undefined;

  constructor(scene: Scene, rule: Rule, old: Variables, now: number) {
    this.#scene = scene;
    this.#rule = rule;
    this.#old = old;
    this.#identity = scene.identity;
    this.#stages = [...rule.stages];
    this.#startedAt = this.#stageSince = now;
  }

  /** Time has passed with the objects as the last look found them. */
  wait(now: number): void {
    const [stage] = this.#stages;
    if (!stage || !this.finding.moving || this.#metSince !== undefined) return;
    if (now - this.#stageSince <= stage.within * 1000) return;
    const { reason, seen, next } = this.finding;
    this.finding = failed(reason, `after ${stage.within} s, ${seen}`, next);
  }

  isDue(now: number): boolean {
    return this.#metSince !== undefined && now - this.#metSince >= (this.#stages[0]?.hold ?? 0) * 1000;
  }

  look(now: number): void {
    if (!this.finding.moving) return;
    const at = `${seconds(now - this.#startedAt)} after the start`;
    if (this.#scene.identity !== this.#identity) {
      this.finding = failed(
        'deleted',
        `${at}, an object of this check was deleted or replaced`,
        'try again, and keep it',
      );
      return;
    }
    const broken = this.#rule.guards.length > 0 ? this.#scene.shortfall(this.#rule.guards, this.#old) : undefined;
    if (broken) {
      this.finding = failed(broken.cause.reason, `${at}, ${broken.cause.seen}`, broken.cause.next);
      return;
    }
    while (this.#stages[0] && this.#isReached(this.#stages[0], now)) {
      const { goal } = this.#stages.shift() as Stage;
      this.#stageSince = now;
      this.#metSince = undefined;
      if (this.#stages.length === 0)
        this.finding = passed(`${at}, ${this.#rule.passed ?? this.#scene.describe([...goal, ...this.#rule.guards])}`);
    }
    for (const later of this.#stages.slice(1)) {
      if (this.#scene.shortfall(later.goal, this.#old)) this.#early.delete(later);
      else this.#early.add(later);
    }
  }

  #isReached(stage: Stage, now: number): boolean {
    const shortfall = this.#scene.shortfall(stage.goal, this.#old);
    if (shortfall) {
      this.#early.delete(stage);
      this.#metSince = undefined;
      this.finding = { ...shortfall.cause, status: 'pending', moving: true };
    } else if (this.#early.has(stage)) {
      const seen = `${this.#scene.describe(stage.goal)}, as it was before its turn`;
      this.finding = underway('too-early', seen, 'do things in the order asked for');
    } else {
      this.#metSince ??= now;
      this.finding = underway('holding', `it holds, and must for ${stage.hold} s`);
    }
    return this.isDue(now);
  }
}
