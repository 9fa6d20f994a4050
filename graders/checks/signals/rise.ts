import { whyNotByMetric } from '../../causes/autoscaler.ts';
import type { Move } from '../../scaling/moves.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { type Cause, inconclusive } from '../../verdict.ts';
import { type Goal, metricsFault, type Wanted } from './faults.ts';
import { type Reading, readingsOf, type Signal } from './signal.ts';

/** A rise of the count that one metric asked for. */
export interface Rise {
  from: number;
  to: number;
  leader: Reading;
  others: Reading[];
}

export interface RiseGoal extends Goal {
  /** The one of `metrics` that must ask for the rise. */
  lead: Wanted;
}

/** Follows what the count owes to one metric. */
export class Rises {
  /** Those that still stand, oldest first. */
  earned: Rise[] = [];
  /** Why the count is as high as it is, when the HPA's metrics did not put it there. No rise earns anything on top. */
  unearned: Cause | undefined;
  /** After a gap, anything may have put the count where it is. */
  #isCountUnexplained = false;
  readonly #goal: Goal;
  readonly #isLead: (signal: Signal) => boolean;
  readonly #again: string;

  /** `again` is how the learner opens another try. */
  constructor(scaling: Scaling, goal: Goal, isLead: (signal: Signal) => boolean, again: string) {
    this.#isLead = isLead;
    this.#goal = goal;
    this.#again = again;
    scaling.on((event) => {
      if (event.type === 'move') this.#see(event.move);
      if (event.type !== 'gone' && event.type !== 'gap') return;
      this.#forget();
      this.#isCountUnexplained = event.type === 'gap';
    });
  }

  #forget(unearned?: Cause): void {
    this.earned = [];
    this.unearned = unearned;
  }

  #see(move: Move): void {
    if (move.to < move.from) {
      this.earned = this.earned.filter(({ to }) => to <= move.to);
      if (move.by !== 'metric' && move.to > this.#goal.min) return;
      this.unearned = undefined;
      this.#isCountUnexplained = false;
      return;
    }
    if (move.by !== 'metric') {
      // Coming back from 0 to the minimum is a repair.
      if (move.to > this.#goal.min) this.#forget(whyNotByMetric(move, this.#again));
      return;
    }
    if (this.#isCountUnexplained && move.from > this.#goal.min)
      this.unearned ??= inconclusive(
        'gap',
        `a gap in the recording hides how the count got to ${move.from}`,
        this.#again,
      );
    this.#isCountUnexplained = false;
    const { hpa, workload } = move.pass;
    const readings = readingsOf(hpa);
    const leader = readings.filter(({ signal }) => this.#isLead(signal)).sort((a, b) => b.asks - a.asks)[0];
    const others = readings.filter((reading) => reading !== leader);
    if (this.unearned || !leader || leader.ratio <= 1 || metricsFault(hpa, workload, this.#goal.metrics)) return;
    if (others.every(({ asks }) => asks <= leader.asks))
      this.earned.push({ from: move.from, to: move.to, leader, others });
  }
}
