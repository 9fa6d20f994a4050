import { once } from 'node:events';
import { copyFile, cp, mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDone, type Verdict } from '../../graders/verdict.ts';
import type { Attempt } from '../attempt/attempt.ts';
import type { StepState } from '../attempt/state.ts';
import type { Lab } from '../course/lab.ts';
import { homeDir } from '../support/paths.ts';

/** One change takes a moment to cause the next, as when an APIService is created and then routed to. */
const stillnessMs = 1000;

/** A lab played by scripts, on a cluster and in a home of its own. */
export class Rehearsal {
  readonly attempt: Attempt;
  /** Aborts on a timeout or a signal, and when the rehearsal is over. */
  readonly signal: AbortSignal;

  constructor(attempt: Attempt, signal: AbortSignal) {
    this.attempt = attempt;
    this.signal = signal;
  }

  get lab(): Lab {
    return this.attempt.place.lab;
  }

  get steps(): StepState[] {
    return this.attempt.story.steps;
  }

  verdictOf(id: string): Verdict | undefined {
    return this.attempt.story.grading.verdicts.get(id);
  }

  /** Resolves once no step is being set up. */
  async setUp(): Promise<void> {
    while (this.attempt.story.grading.setupDue && !this.signal.aborted) await this.#change();
  }

  /** Grades on until the chosen steps are done, or nothing about them can change without the learner. */
  async settle(isChosen: (state: StepState) => boolean = () => true): Promise<void> {
    const open = (): StepState[] => this.steps.filter((state) => isChosen(state) && !isDone(state.verdict));
    let stillSince: number | undefined;
    while (open().length > 0 && !this.signal.aborted) {
      if (open().some(({ verdict }) => verdict.moving)) {
        stillSince = undefined;
        await this.#change();
        continue;
      }
      if (!this.attempt.place.cluster || performance.now() - (stillSince ?? Number.POSITIVE_INFINITY) >= stillnessMs)
        return;
      await this.attempt.catchUp();
      stillSince ??= performance.now();
      await sleep(100);
    }
  }

  /** Copies the recording and the cluster's logs to a folder that outlives the rehearsal, and returns it. */
  async keepEvidence(): Promise<string> {
    const { recording, cluster } = this.attempt.place;
    const root = join(homeDir(), 'failures');
    await mkdir(root, { recursive: true });
    const dir = await mkdtemp(join(root, `${this.lab.id}-`));
    await copyFile(recording, join(dir, 'recording.jsonl'));
    if (cluster) await cp(join(cluster.dir, 'logs'), join(dir, 'logs'), { recursive: true });
    return dir;
  }

  async #change(): Promise<void> {
    await once(this.attempt, 'change', { signal: this.signal }).catch(() => {});
  }
}
