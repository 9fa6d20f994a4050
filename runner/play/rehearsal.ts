import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Grading } from '../../graders/grading.ts';
import { type Hpa, hpaKind, type Pod } from '../../graders/recording/objects.ts';
import { isDone, type Verdict } from '../../graders/verdict.ts';
import type { Attempt } from '../attempt/attempt.ts';
import type { StepState } from '../attempt/state.ts';
import type { Lab } from '../course/lab.ts';

/** One change takes a moment to cause the next, as when an APIService is created and then routed to. */
const stillnessMs = 1000;

const isStarting = ({ status }: Pod): boolean => status?.phase !== 'Succeeded' && status?.phase !== 'Failed';

/** Differs after any change to what the checks read. An HPA's status changes with every reading, so it does not count. */
function shapeOf({ kinds, world }: Grading): string {
  const objects = kinds.filter((kind) => kind !== hpaKind).flatMap((kind) => world.all(kind));
  return JSON.stringify([
    objects.map(({ metadata }) => metadata.resourceVersion),
    world.all<Hpa>(hpaKind).map(({ spec }) => spec),
  ]);
}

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

  /** Resolves once what has happened so far, and what follows at once from the command that ended then, has been graded. */
  async catchUp(actedAt: number): Promise<void> {
    if (!this.attempt.place.cluster) return;
    await sleep(Math.max(0, actedAt + stillnessMs - performance.now()));
    await this.attempt.catchUp();
    await this.#whileMoving(() => this.steps.filter(({ verdict }) => verdict.reason === 'gap'));
  }

  /**
   * Grades on, whatever the step's verdict says, until it is done or the cluster has been at rest for long enough
   * that a change in CPU would have moved an HPA. A cluster that never rests gets a pod's start on top of that.
   */
  async outwait(id: string): Promise<void> {
    if (!this.attempt.place.cluster) return;
    const { grading } = this.attempt.story;
    const { sync, metricLag, podStart } = grading.world.timing;
    const restMs = (metricLag + sync) * 1000;
    const giveUpAt = performance.now() + restMs + podStart * 1000;
    let rest = { shape: '', since: 0 };
    while (performance.now() < giveUpAt && this.verdictOf(id)?.status !== 'passed' && !this.signal.aborted) {
      const shape = shapeOf(grading);
      if (shape !== rest.shape || grading.world.findUnreadyPod(isStarting)) rest = { shape, since: performance.now() };
      if (performance.now() - rest.since >= restMs) break;
      await sleep(100);
    }
    await this.attempt.catchUp();
    await this.#whileMoving(() => this.steps.filter(({ step }) => step.id === id));
  }

  async #whileMoving(chosen: () => StepState[]): Promise<void> {
    while (chosen().some(({ verdict }) => verdict.moving) && !this.signal.aborted) await this.#change();
  }

  async #change(): Promise<void> {
    await once(this.attempt, 'change', { signal: this.signal }).catch(() => {});
  }
}
