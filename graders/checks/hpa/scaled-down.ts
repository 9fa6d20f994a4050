import { autoscalerFault, whyNoReading, whyNotByMetric } from '../../causes/autoscaler.ts';
import { descendAgain, fallFault, type Goal, lateFault, type Peak } from '../../causes/descent.ts';
import { whyNoLoad } from '../../causes/no-load.ts';
import type { Move } from '../../scaling/moves.ts';
import type { Pass } from '../../scaling/pass.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { cpuRequestOf, nameOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, type Passed, passed, underway } from '../../verdict.ts';
import { plural, seconds } from '../../wording.ts';
import type { Check } from '../check.ts';

/** The HPA brought the count back to min because CPU fell: not before its window allowed, and not unreasonably late. */
export class ScaledDown implements Check {
  readonly kinds: string[];
  readonly expected: string;
  readonly #scaling: Scaling;
  readonly #goal: Goal;
  #peak: Peak | undefined;
  #arrived: Passed | undefined;
  /** What ended the last try, and when. */
  #spoiled: Cause | undefined;
  #spoiledAt = Number.NEGATIVE_INFINITY;
  /** When load was last seen to flow from a generator that had not been stopped. */
  #drivenAt = Number.NEGATIVE_INFINITY;

  constructor(scaling: Scaling, goal: Goal) {
    this.#scaling = scaling;
    this.#goal = goal;
    this.kinds = scaling.kinds;
    this.expected = `the HPA brings ${nameOf(scaling.target)} back to ${goal.min} by itself, once CPU has been low for its ${goal.window} s window`;
    scaling.on((event) => {
      if (event.type === 'pass') this.#seePass(event.pass);
      else if (event.type === 'move') this.#seeMove(event.move);
      else if (event.type === 'gone') {
        this.#spoil(this.#peak && failed('workload-deleted', 'the workload was deleted at its peak', descendAgain));
      } else if (this.#peak || scaling.showsLoad(scaling.world.now) || scaling.world.generators.newest?.running) {
        const seen = `the way down fell into a gap in the recording (${event.reason})`;
        this.#spoil(inconclusive('gap', seen, descendAgain));
      }
    });
  }

  judge(): Passed | Cause {
    const scaling = this.#scaling;
    const { world, workload } = scaling;
    const isDriven = world.generators.newest?.running;
    if (isDriven && scaling.isLoaded) this.#drivenAt = world.now;
    if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
    if (this.#arrived) return this.#arrived;
    const fault = autoscalerFault(scaling, this.#goal);
    if (fault) return fault;
    if (this.#spoiled && !isDriven && !scaling.isLoaded && !this.#mayPeakAt(world.now)) return this.#spoiled;
    const blocked = (this.#peak ? undefined : whyNoLoad(scaling)) ?? whyNoReading(scaling);
    if (blocked) return blocked;
    if (scaling.isLoaded) return underway('loaded', 'load is still arriving', 'stop the load, or wait for it to end');
    if (!this.#peak) {
      if (this.#mayPeakAt(world.now)) return underway('reacting', 'the HPA may still see the last of the load');
      return notYet('never-up', `the load never took the count above ${this.#goal.min}`, descendAgain);
    }
    const waited = seconds(world.now - this.#peak.neededAt);
    const late = lateFault(scaling, this.#peak, this.#goal);
    if (late) this.#spoil(late);
    return (
      late ?? underway('in-window', `the count is ${workload && replicasOf(workload)}, last asked for ${waited} ago`)
    );
  }

  /** Only load that goes on after a spoiled try or a gap opens another. The echo of earlier load does not. */
  #mayPeakAt(t: number): boolean {
    const { load, changedAt } = this.#scaling;
    const since = Math.max(this.#spoiledAt, changedAt.gap);
    return this.#scaling.showsLoad(t) && (this.#drivenAt > since || load?.outlasts(since) === true);
  }

  #seePass({ t, to, needsThem, workload }: Pass): void {
    if (!needsThem || to <= this.#goal.min || !(this.#peak || this.#mayPeakAt(t))) return;
    const cpuRequest = Math.min(cpuRequestOf(workload), this.#peak?.cpuRequest ?? Number.POSITIVE_INFINITY);
    // Pods that were added by hand after the load are no part of the peak.
    const count = this.#peak && !this.#scaling.showsLoad(t) ? this.#peak.count : to;
    this.#peak = { count, neededAt: t, cpuRequest };
    this.#spoiled = undefined;
  }

  #seeMove(move: Move): void {
    const peak = this.#peak;
    this.#arrived = undefined;
    if (!peak && move.by === 'unknown') this.#spoiled ??= whyNotByMetric(move, descendAgain);
    if (!peak || move.to > move.from || move.to >= peak.count) return;
    const fault = fallFault(this.#scaling, move, peak, this.#goal);
    if (fault) this.#spoil(fault);
    else peak.count = move.to;
    if (fault || move.to > this.#goal.min) return;
    const waited = seconds(move.t - peak.neededAt);
    this.#arrived = passed(`the HPA went back to ${plural(move.to, 'pod')} ${waited} after it last asked for more`);
    this.#peak = undefined;
  }

  #spoil(cause: Cause | undefined): void {
    this.#spoiled = cause ?? this.#spoiled;
    this.#spoiledAt = this.#scaling.world.now;
    this.#peak = undefined;
  }
}
