import type { Check, CheckFactory } from './checks/check.ts';
import type { Entry, Header } from './recording/entries.ts';
import { World } from './recording/world.ts';
import { Scaling } from './scaling/scaling.ts';
import { nameOf, type Target } from './scaling/target.ts';
import { type Cause, inconclusive, type Passed, underway, type Verdict } from './verdict.ts';

export interface GradedStep {
  id: string;
  check: CheckFactory;
  /** Earlier steps that must have passed before this one can. */
  after: string[];
}

/** What a restarted API server may take, on top of starting as a pod. */
const recoverySeconds = 45;

/**
 * Grades a recording one entry at a time, so that a live run and a replay are the same computation.
 * A pass is final. Any other verdict describes the latest try.
 */
export class Grading {
  readonly world: World;
  readonly #scalings = new Map<string, Scaling>();
  readonly #steps: { step: GradedStep; check: Check }[];
  readonly #verdicts = new Map<string, Verdict>();

  constructor(steps: GradedStep[], header: Pick<Header, 'namespace' | 'timing'>) {
    this.world = new World(header);
    const scalingOf = (target: Target): Scaling => {
      const scaling = this.#scalings.get(nameOf(target)) ?? new Scaling(this.world, target);
      this.#scalings.set(nameOf(target), scaling);
      return scaling;
    };
    this.#steps = steps.map((step) => ({ step, check: step.check({ world: this.world, scalingOf }) }));
    this.#judge();
  }

  /** What a recorder must watch for these steps. */
  get kinds(): string[] {
    return [...new Set(this.#steps.flatMap(({ check }) => check.kinds))];
  }

  /** The first workload that a check names. */
  get subject(): Scaling | undefined {
    return this.#scalings.values().next().value;
  }

  /** By step id, in the lab's order. */
  get verdicts(): ReadonlyMap<string, Verdict> {
    return this.#verdicts;
  }

  apply(entry: Entry): void {
    this.world.apply(entry);
    for (const scaling of this.#scalings.values()) scaling.apply(entry);
    this.#judge();
  }

  #judge(): void {
    for (const { step, check } of this.#steps) {
      if (this.#verdicts.get(step.id)?.status === 'passed') continue;
      const finding = this.#unobserved(check) ?? this.#inOrder(step, check.judge());
      this.#verdicts.set(step.id, finding.status === 'passed' ? finding : { ...finding, expected: check.expected });
    }
  }

  #unobserved({ kinds }: Check): Cause | undefined {
    for (const kind of kinds) {
      const gap = this.world.gapIn(kind);
      if (gap) {
        const moving = !this.world.isPast(gap.since, this.world.timing.podStart + recoverySeconds);
        const next = moving ? 'wait for it to answer' : 'bring it back with scalelab up';
        return { ...inconclusive('gap', `the cluster is out of sight (${gap.reason})`, next), moving };
      }
      if (!this.world.hasListed(kind)) return underway('connecting', 'the cluster has not answered yet');
    }
    return undefined;
  }

  #inOrder({ after }: GradedStep, finding: Passed | Cause): Passed | Cause {
    const first = after.find((id) => this.#verdicts.get(id)?.status !== 'passed');
    if (first === undefined || finding.moving || finding.status === 'failed' || finding.status === 'inconclusive') {
      return finding;
    }
    const seen = finding.status === 'passed' ? `${finding.seen}, but the step ${first} has not passed` : finding.seen;
    const moving = this.#verdicts.get(first)?.moving ?? false;
    return { ...underway('out-of-order', seen, `finish the step ${first} first`), moving };
  }
}

export function grade(steps: GradedStep[], header: Header, entries: Iterable<Entry>): ReadonlyMap<string, Verdict> {
  const grading = new Grading(steps, header);
  for (const entry of entries) grading.apply(entry);
  return grading.verdicts;
}
