import { autoscalerFault, whyNoReading, whyNotByMetric } from '../causes/autoscaler.ts';
import { loadAgain, whyNoLoad } from '../causes/load.ts';
import type { Move } from '../scaling/moves.ts';
import { type Pass, passOf } from '../scaling/pass.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { rampSeconds, settingsFault } from '../scaling/settings.ts';
import { cpuRequestOf, nameOf, replicasOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, type Passed, passed, underway } from '../verdict.ts';
import { plural, seconds } from '../wording.ts';
import type { Check } from './check.ts';

interface Goal {
  min: number;
  cpu: number;
  window: number;
}

/** A count that the load earned, and the last pass known to have asked for it. */
interface Peak {
  count: number;
  neededAt: number;
  cpuRequest: number;
}

const again = `${loadAgain}, stop it once the count has risen, and leave the rest to the HPA`;
/** Watches deliver late by a varying amount. */
const earlySlackMs = 2000;
const lateSlackSeconds = 20;

/** The HPA brought the count back to min because CPU fell: not before its window allowed, and not unreasonably late. */
export class ScaledDown implements Check {
  readonly kinds: string[];
  readonly expected: string;
  readonly #scaling: Scaling;
  readonly #goal: Goal;
  #peak: Peak | undefined;
  #arrived: Passed | undefined;
  /** What ended the last try. */
  #spoiled: Cause | undefined;
  /** Only load that comes after this opens another try. */
  #interruptedAt = Number.NEGATIVE_INFINITY;

  constructor(scaling: Scaling, goal: Goal) {
    this.#scaling = scaling;
    this.#goal = goal;
    this.kinds = scaling.kinds;
    this.expected = `the HPA brings ${nameOf(scaling.target)} back to ${goal.min} by itself, once CPU has been low for its ${goal.window} s window`;
    scaling.on((event) => {
      if (event.type === 'pass') return this.#seePass(event.pass);
      this.#arrived = undefined;
      if (event.type === 'move') return this.#seeMove(event.move);
      if (event.type === 'gone')
        return this.#spoil(failed('workload-deleted', 'the workload was deleted at its peak', again));
      this.#spoil(inconclusive('gap', `the way down fell into a gap in the recording (${event.reason})`, again));
    });
  }

  judge(): Passed | Cause {
    const scaling = this.#scaling;
    if (this.#arrived && !scaling.isSettling) return this.#arrived;
    if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
    const fault = autoscalerFault(scaling, this.#goal);
    if (fault) return fault;
    const isLoadComing = scaling.isLoaded || scaling.world.generator?.running;
    if (this.#spoiled && !isLoadComing) return this.#spoiled;
    const blocked = (this.#peak ? undefined : whyNoLoad(scaling)) ?? whyNoReading(scaling);
    if (blocked) return blocked;
    if (scaling.isLoaded || (!this.#peak && scaling.showsLoad(scaling.world.now))) {
      return underway('loaded', 'load is still arriving', 'stop the load, or wait for it to end');
    }
    if (!this.#peak) return notYet('never-up', `the load never took the count above ${this.#goal.min}`, again);
    const waited = seconds(scaling.world.now - this.#peak.neededAt);
    const seen = `the count is ${scaling.workload && replicasOf(scaling.workload)}, last asked for ${waited} ago`;
    const late = this.#lateness(this.#peak);
    if (late) this.#spoil(late);
    return late ?? underway('in-window', seen);
  }

  #seePass(pass: Pass): void {
    const { workload, load } = this.#scaling;
    if (!pass.needsThem || pass.to <= this.#goal.min || !workload) return;
    if (this.#peak && !this.#scaling.isLoaded) this.#peak.neededAt = pass.t;
    else if (this.#scaling.showsLoad(pass.t) && load?.outlasts(this.#interruptedAt)) {
      this.#peak = { count: pass.to, neededAt: pass.t, cpuRequest: cpuRequestOf(workload) };
      this.#spoiled = undefined;
    }
  }

  #seeMove(move: Move): void {
    const peak = this.#peak;
    if (!peak && move.by === 'unknown') this.#spoiled ??= whyNotByMetric(move, again);
    if (!peak || move.to > move.from || move.to >= peak.count) return;
    const fault = move.by === 'metric' ? this.#faultIn(move, peak) : whyNotByMetric(move, again);
    if (fault) this.#spoil(fault);
    else peak.count = move.to;
    if (fault || move.to > this.#goal.min) return;
    const waited = seconds(move.t - peak.neededAt);
    this.#arrived = passed(`the HPA went back to ${plural(move.to, 'pod')} ${waited} after it last asked for more`);
    this.#peak = undefined;
  }

  #faultIn({ t, to, pass }: Extract<Move, { by: 'metric' }>, peak: Peak): Cause | undefined {
    const { workload, changedAt } = this.#scaling;
    const { cpu, window } = this.#goal;
    const fell = `the count fell to ${to} after ${seconds(t - peak.neededAt)}`;
    const wrong = workload && settingsFault(pass.hpa, workload, this.#goal);
    if (wrong) return failed(wrong.reason, `${fell}, when ${wrong.seen}`, again);
    if (workload && cpuRequestOf(workload) !== peak.cpuRequest) {
      return failed('request-changed', `${fell}, after the CPU request that it is measured against had changed`, again);
    }
    if ((pass.cpu ?? cpu) >= cpu)
      return failed('not-the-metric', `${fell}, while CPU was still over its target`, again);
    if (t >= peak.neededAt + window * 1000 - earlySlackMs) return undefined;
    // The controller never cuts a window short, so with an untouched HPA it is the recording that was late.
    return (changedAt.hpa > peak.neededAt ? failed : inconclusive)(
      'too-early',
      `${fell}, sooner than the window`,
      again,
    );
  }

  #lateness(peak: Peak): Cause | undefined {
    const { world, workload, hpas, load, changedAt } = this.#scaling;
    const { metricLag, sync } = world.timing;
    const [hpa] = hpas;
    if (!hpa || !workload || !load) return undefined;
    const calmSince = Math.max(load.until, changedAt.hpa, changedAt.reading, changedAt.pods);
    const allowed = metricLag + this.#goal.window + 2 * sync + rampSeconds(hpa, 'scaleDown') + lateSlackSeconds;
    if (!world.isPast(calmSince, allowed)) return undefined;
    const stuck = `the count was still ${peak.count}, ${seconds(world.now - load.until)} after the load had ended`;
    const pass = passOf(hpa, workload, world.now);
    if (!pass?.needsThem) return inconclusive('too-late', `${stuck}, and the controller had not acted`, again);
    const seen = `${stuck}, because even idle pods use ${Math.round(pass.cpu ?? 0)}% of their request`;
    return failed('never-idle', seen, `raise the CPU request, ${again}`);
  }

  #spoil(cause: Cause): void {
    if (this.#peak) this.#spoiled = cause;
    this.#interruptedAt = this.#scaling.world.now;
    this.#peak = undefined;
  }
}
