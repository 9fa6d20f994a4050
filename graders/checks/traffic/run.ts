import { serviceFault, whyNoWorkload } from '../../causes/workload.ts';
import type { Entry, GeneratorReport, TrafficOrder } from '../../recording/entries.ts';
import type { Pod } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../../verdict.ts';
import { beatOf } from './beat.ts';

export interface Traffic {
  traffic: string;
  waves: number;
}

export type Progress = GeneratorReport & { order: TrafficOrder };

/** One playing of the traffic. `notes` is what the check has made of it. */
export interface Run<Notes> {
  pod: string;
  report: Progress;
  beganAt: number;
  heardAt: number;
  notes: Notes;
}

export const playAgain = 'play the traffic again';
export const onQuieterMachine = `close busy programs, and ${playAgain}`;

const inGap = inconclusive('gap', 'part of the traffic fell into a gap', playAgain);

/** A last report can arrive this long after its pod has ended. */
const lastWordSeconds = 5;

export const isOver = ({ order, served, dropped, skipped }: Progress): boolean =>
  order.elapsed >= order.seconds && served + dropped + skipped >= order.requests;

/** Follows the latest generator aimed at a workload's Service, and holds it to the traffic that the lab asks for. */
export class Runs<Notes> {
  /** Absent unless the latest generator plays the right traffic, and nothing has spoiled it. */
  current: Run<Notes> | undefined;
  #spoiled: Cause | undefined;
  #endedAt: number | undefined;
  readonly #heard = new Set<string>();
  readonly #scaling: Scaling;
  readonly #wanted: Traffic;
  readonly #begin: () => Notes;

  constructor(scaling: Scaling, wanted: Traffic, begin: () => Notes) {
    this.#scaling = scaling;
    this.#wanted = wanted;
    this.#begin = begin;
    scaling.on((event) => {
      if (event.type === 'gone') this.spoil(failed('workload-deleted', 'the workload was deleted', playAgain));
      if (event.type === 'gap') this.spoil(inGap);
    });
  }

  /** Ends the current run. Only a new one can pass. */
  spoil(cause: Cause): void {
    if (this.current) this.#spoiled = cause;
    this.current = undefined;
  }

  /** Returns the report before this one, if the entry is news of the current run. */
  observe(entry: Entry): Progress | undefined {
    const { world } = this.#scaling;
    const isRunning = world.generators.running.some(({ pod }) => pod.metadata.name === this.current?.pod);
    this.#endedAt = isRunning || !this.current ? undefined : (this.#endedAt ?? entry.t);
    if (entry.type !== 'report' || entry.report.role !== 'load') return undefined;
    if (!this.#heard.has(entry.pod)) this.#meet(entry.pod, entry.report);
    const { current } = this;
    const { order } = entry.report;
    if (current?.pod !== entry.pod || !order || order.elapsed < current.report.order.elapsed) return undefined;
    const before = current.report;
    Object.assign(current, { report: entry.report, heardAt: entry.t });
    if (order.elapsed - before.order.elapsed <= order.beat) return before;
    this.spoil(inconclusive('gap', 'part of the traffic went unrecorded', playAgain));
    return undefined;
  }

  /** A generator that has not spoken yet may be the next try. */
  get starting(): Cause | undefined {
    const { world } = this.#scaling;
    const { running, report, seenAt = 0 } = world.generators.newest ?? {};
    if (!running || report) return undefined;
    if (!world.isPast(seenAt, world.timing.podStart)) return underway('load-starting', 'the traffic is starting');
    return inconclusive('generator-stuck', 'the load generator did not start', 'read kubectl describe pods');
  }

  /** Why there is no current run. */
  get absence(): Cause {
    if (!this.#scaling.workload) return whyNoWorkload(this.#scaling);
    return this.#spoiled ?? notYet('no-load', 'the traffic has not been played', 'play it when you are ready');
  }

  /** Where a run stands that is not over: on its way, or cut short. */
  unfinished({ pod, report, heardAt }: Run<Notes>, sofar: string): Cause {
    const { world } = this.#scaling;
    const { elapsed, seconds } = report.order;
    const place = `${Math.round(elapsed)} of ${Math.round(seconds)} s`;
    const hasEnded = this.#endedAt !== undefined && world.isPast(this.#endedAt, lastWordSeconds);
    if (!hasEnded && !world.isPast(heardAt, world.timing.podStart)) return underway('playing', `${place}: ${sofar}`);
    if (world.get<Pod>('Pod', pod)) {
      return inconclusive('load-lost', `the load generator fell silent after ${place}`, onQuieterMachine);
    }
    return failed('load-too-short', `the traffic was stopped after ${place}`, `${playAgain}, and let it end`);
  }

  #meet(pod: string, { url, order, ...report }: GeneratorReport): void {
    const { world, target } = this.#scaling;
    const [, service, rest] = /^http:\/\/([^.:/]+)[^:/]*(.*)/.exec(url.toLowerCase()) ?? [];
    this.#heard.add(pod);
    if (service !== target.name) return;
    const { traffic, waves } = this.#wanted;
    const isRight = order?.profile === traffic && order.waves === waves && order.beat === beatOf(world.timing);
    this.current = this.#endedAt = undefined;
    if (!isRight || !/^(:80)?\/?$/.test(rest ?? '')) {
      const command = `scalelab traffic ${traffic}${waves > 1 ? ` --waves ${waves}` : ''} --url http://${service}`;
      this.#spoiled = failed('wrong-traffic', `the load on ${url} is not this step's traffic`, `run ${command}`);
      return;
    }
    const beganAt = world.now - order.elapsed * 1000;
    this.#spoiled = beganAt < this.#scaling.changedAt.gap ? inGap : serviceFault(this.#scaling, service, 80);
    const start = { ...report, url, sent: 0, served: 0, dropped: 0, skipped: 0, order: { ...order, elapsed: 0 } };
    if (!this.#spoiled) this.current = { pod, report: start, beganAt, heardAt: world.now, notes: this.#begin() };
  }
}
