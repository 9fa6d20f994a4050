import { Grading } from '../../graders/grading.ts';
import type { Entry, Header } from '../../graders/recording/entries.ts';
import type { Scaling } from '../../graders/scaling/scaling.ts';
import { isDone } from '../../graders/verdict.ts';
import { followWindow, type Vitals, vitalsOf, type WindowCountdown } from '../../graders/vitals.ts';
import type { Lab } from '../course/lab.ts';
import type { StepState } from './state.ts';

const vitalsKept = 600;

/** A step's part of the debrief. */
export interface StepHistory {
  /** Recorded seconds at which it passed. */
  passedAt?: number;
  /** What was seen at each kind of failure, by reason. */
  mistakes: Map<string, string>;
}

/** A lab's recording so far, as views and debriefs tell it. Live runs and replays both feed it. */
export class Story {
  readonly lab: Lab;
  readonly grading: Grading;
  readonly histories = new Map<string, StepHistory>();
  readonly peak = { replicas: 0, cpu: 0 };
  vitals: Vitals[] = [];
  /** Seconds that the recorder ran, less those in which a step was being set up. */
  seconds = 0;
  /** The histories of the steps that have not passed. */
  readonly #open: Map<string, StepHistory>;
  readonly #answers = new Map<string, string>();
  readonly #windows: Map<Scaling | undefined, () => WindowCountdown | undefined>;

  constructor(lab: Lab, header: Pick<Header, 'backend' | 'namespace' | 'timing'>) {
    this.lab = lab;
    this.grading = new Grading(lab.steps, header);
    this.#windows = new Map(this.grading.scalings.map((scaling) => [scaling, followWindow(scaling)]));
    for (const { id } of lab.steps) this.histories.set(id, { mistakes: new Map() });
    this.#open = new Map(this.histories);
  }

  get steps(): StepState[] {
    return this.lab.steps.flatMap((step) => {
      const verdict = this.grading.verdicts.get(step.id);
      return verdict ? [{ step, verdict, answer: this.#answers.get(step.id) }] : [];
    });
  }

  get isFinished(): boolean {
    return [...this.grading.verdicts.values()].every(isDone);
  }

  get window(): WindowCountdown | undefined {
    return this.#windows.get(this.grading.subject)?.();
  }

  apply(entry: Entry): void {
    this.grading.apply(entry);
    if (entry.type === 'answer') this.#answers.set(entry.step, entry.answer);
    for (const [id, history] of this.#open) {
      const verdict = this.grading.verdicts.get(id);
      if (verdict?.status === 'failed') history.mistakes.set(verdict.reason, verdict.seen);
      if (verdict?.status !== 'passed') continue;
      history.passedAt = this.seconds;
      this.#open.delete(id);
    }
    if (entry.type === 'tick') this.#sample(entry.t);
  }

  #sample(t: number): void {
    const { subject, setupDue } = this.grading;
    if (!setupDue && !this.isFinished) this.seconds += 1;
    // An empty sample keeps the last figures of a deleted workload from looking live.
    const vitals: Vitals | undefined = (subject && vitalsOf(subject)) ?? (this.vitals.length > 0 ? { t } : undefined);
    if (!vitals) return;
    this.vitals = this.vitals.slice(1 - vitalsKept);
    this.vitals.push(vitals);
    this.peak.replicas = Math.max(this.peak.replicas, vitals.desired ?? 0);
    this.peak.cpu = Math.max(this.peak.cpu, vitals.cpu ?? 0);
  }
}
