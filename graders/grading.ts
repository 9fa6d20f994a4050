import type { Check, CheckContext, CheckFactory } from './checks/check.ts';
import type { Entry, Header } from './recording/entries.ts';
import { World } from './recording/world.ts';
import { Scaling } from './scaling/scaling.ts';
import { nameOf, type Target } from './scaling/target.ts';
import { type Cause, inconclusive, isDone, notYet, type Passed, underway, type Verdict } from './verdict.ts';

export interface GradedStep {
  id: string;
  check: CheckFactory;
  /** Earlier steps that must have passed before this one can. */
  after: string[];
  /** The back ends that can run it, if not all. */
  only?: string[];
  /** A command that prepares the cluster, once the steps before are done. Grading waits for its `set-up` entry. */
  setup?: string;
}

interface Track {
  step: GradedStep;
  check: Check;
  subject?: Scaling;
  /** The step whose set-up has yet to finish. */
  awaits?: GradedStep;
  /** What its verdict was made from. */
  finding?: Passed | Cause;
}

const isOpen = ({ finding }: Track): boolean => finding?.status !== 'passed';

const notBegun = notYet('not-begun', 'this step has not been set up', 'finish the steps before it');

/** What a restarted API server may take, on top of starting as a pod. */
const recoverySeconds = 45;
/** By then a recorder has written a list or a gap for every kind that it watches. */
const firstAnswerSeconds = 25;

/** Spelled out, because spreading causes of many shapes is the slowest part of a replay. */
const withExpected = ({ status, reason, seen, next, moving }: Cause, { expected }: Check): Verdict => ({
  status,
  reason,
  seen,
  next,
  moving,
  expected,
});

/**
 * Grades a recording one entry at a time, so that a live run and a replay are the same computation.
 * A pass is final. Any other verdict describes the latest try.
 */
export class Grading {
  readonly world: World;
  readonly #scalings = new Map<string, Scaling>();
  readonly #context: CheckContext;
  readonly #tracks: Track[] = [];
  readonly #verdicts = new Map<string, Verdict>();

  constructor(steps: GradedStep[], header: Pick<Header, 'backend' | 'namespace' | 'timing'>) {
    this.world = new World(header);
    const scalingOf = (target: Target): Scaling => {
      const scaling = this.#scalings.get(nameOf(target)) ?? new Scaling(this.world, target);
      this.#scalings.set(nameOf(target), scaling);
      return scaling;
    };
    this.#context = { world: this.world, scalingOf };
    let awaits: GradedStep | undefined;
    for (const step of steps) {
      const { only = [] } = step;
      const seen =
        this.world.isShared && only.length > 1
          ? 'this step would change the whole cluster, which is shared'
          : `this step needs the ${only.join(' or ')} back end`;
      this.#verdicts.set(step.id, { status: 'skipped', reason: 'skipped', seen, moving: false });
      if (only.length > 0 && header.backend !== '' && !only.includes(header.backend)) continue;
      if (step.setup) awaits = step;
      const track = this.#track(step, awaits);
      this.#tracks.push(track);
      this.#verdicts.set(step.id, { ...notBegun, expected: track.check.expected });
    }
    this.#judge();
  }

  /** What a recorder must watch for these steps. */
  get kinds(): string[] {
    return [...new Set(this.#tracks.flatMap(({ check }) => check.kinds))];
  }

  /** The workload that the learner is at: that of the first open step which has one, or else of the last step that had. */
  get subject(): Scaling | undefined {
    const begun = this.#tracks.filter(({ subject, awaits }) => subject && !awaits);
    return (begun.find(isOpen) ?? begun.at(-1))?.subject;
  }

  /** Every workload that a check names. */
  get scalings(): Scaling[] {
    return [...this.#scalings.values()];
  }

  /** The step whose set-up should run now, because every step before it is done. */
  get setupDue(): GradedStep | undefined {
    return this.#tracks.find(isOpen)?.awaits;
  }

  /** By step id, in the lab's order. */
  get verdicts(): ReadonlyMap<string, Verdict> {
    return this.#verdicts;
  }

  apply(entry: Entry): void {
    this.world.apply(entry);
    for (const scaling of this.#scalings.values()) scaling.apply(entry);
    for (const track of this.#tracks) {
      if (!track.awaits && isOpen(track)) track.check.observe?.(entry);
      // A new check has seen nothing of what the set-up itself did.
      else if (entry.type === 'set-up' && entry.step === track.awaits?.id)
        Object.assign(track, this.#track(track.step));
    }
    this.#judge();
  }

  #track(step: GradedStep, awaits?: GradedStep): Track {
    let subject: Scaling | undefined;
    const scalingOf = (target: Target): Scaling => {
      const scaling = this.#context.scalingOf(target);
      subject ??= scaling;
      return scaling;
    };
    const check = step.check({ ...this.#context, scalingOf });
    return { step, check, awaits, subject, finding: undefined };
  }

  #isDone(id: string): boolean {
    const verdict = this.#verdicts.get(id);
    return verdict !== undefined && isDone(verdict);
  }

  #judge(): void {
    for (const track of this.#tracks) {
      if (!isOpen(track)) continue;
      const { step, check, awaits } = track;
      const waiting =
        awaits && (awaits === this.setupDue ? underway('setting-up', 'the step is being set up') : notBegun);
      const finding = waiting ?? this.#unobserved(check) ?? this.#inOrder(step, check.judge());
      if (finding === track.finding) continue;
      track.finding = finding;
      this.#verdicts.set(step.id, finding.status === 'passed' ? finding : withExpected(finding, check));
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
      if (this.world.sees(kind)) continue;
      if (!this.world.isPast(0, firstAnswerSeconds)) return underway('connecting', 'the cluster has not answered yet');
      return inconclusive('not-recorded', `the recording has no list of ${kind}`, 'play the lab again to record it');
    }
    return undefined;
  }

  #inOrder({ after }: GradedStep, finding: Passed | Cause): Passed | Cause {
    const first = after.find((id) => !this.#isDone(id));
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
