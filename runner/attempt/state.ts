import type { Explanation } from '../../graders/explain/index.ts';
import type { Verdict } from '../../graders/verdict.ts';
import type { Vitals, WindowCountdown } from '../../graders/vitals.ts';
import type { Lab, Step } from '../course/lab.ts';
import type { Activity } from '../support/activity.ts';

export interface StepState {
  step: Step;
  verdict: Verdict;
  /** The latest answer to the step's question. */
  answer?: string;
}

/** All that a view shows. It is replaced, never changed, and its text is raw: pass it through `printable`. */
export interface AttemptState {
  /** Absent until a back end is chosen. */
  backend?: string;
  namespace: string;
  /** Set while tools install, the cluster starts or a step is set up. Commands cannot run until it clears. */
  preparing?: Activity;
  /** Something that the learner should read once, such as that this attempt was resumed. */
  notice?: string;
  /** An earlier attempt is still to be read back, so the verdicts are not known yet. */
  resuming?: boolean;
  /** Set, together with the verdicts so far, once an earlier attempt has been read back. */
  resumed?: boolean;
  steps: StepState[];
  finished: boolean;
  /** One a second, oldest first, for the last ten minutes. A gap shows as a jump in `t`. */
  vitals: Vitals[];
  window?: WindowCountdown;
  /** In a timed lab. It stands still while nothing is recorded, and goes below 0. */
  secondsLeft?: number;
  /** Markdown about this run, once it is finished. */
  debrief?: string;
  /** The learner's XP over the whole course. */
  totalXp: number;
}

export interface RunOptions {
  /** Receives stdout and stderr together, as they come. */
  onOutput(text: string): void;
  /** Ends the command and everything that it started. */
  signal?: AbortSignal;
}

/** A lab in progress, as views see it. They draw its state and hold no grading logic. */
export interface AttemptView {
  readonly lab: Lab;
  /** The learner's working copy. */
  readonly workDir: string;
  readonly state: AttemptState;
  /** Rejects with an ExplainedError if the attempt cannot start or go on. Never resolves. */
  readonly broken: Promise<never>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void;
  /** Runs a shell command in the working copy, against the lab's cluster. Resolves to its exit code. */
  run(command: string, options: RunOptions): Promise<number>;
  /** Records an answer to a step's question. The verdict is in the state when this returns, unless it is preparing. */
  answer(stepId: string, answer: string): void;
  /** Why the HPA is doing what it does, if there is one. It is worked out at most once a second. */
  explain(): Explanation | undefined;
  /** Variables to add to a shell's or an editor's environment, so that it points at the lab's cluster. */
  env(): Record<string, string>;
  /** Stops recording and saves. The learner's cluster stays. */
  close(): Promise<void>;
}
