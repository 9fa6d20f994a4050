import type { Entry } from '../../../graders/recording/entries.ts';
import type { KubeObject } from '../../../graders/recording/objects.ts';
import type { World } from '../../../graders/recording/world.ts';
import type { Move } from '../../../graders/scaling/moves.ts';
import { Scaling } from '../../../graders/scaling/scaling.ts';
import { nameOf } from '../../../graders/scaling/target.ts';
import type { Verdict } from '../../../graders/verdict.ts';
import { type Vitals, vitalsOf } from '../../../graders/vitals.ts';
import type { Story } from '../../attempt/story.ts';
import { Series } from './series.ts';

export const most = { workloads: 12, moves: 100, gaps: 200, setbacks: 200 };
/** A lab that was resumed the next day would otherwise be all gap. */
export const longestGapMs = 120_000;

/** The first time that a step came to a verdict, other than pending, for one reason. */
export interface Moment {
  t: number;
  line: number;
  stepId: string;
  verdict: Verdict;
}

export interface Gap {
  from: number;
  to: number;
  /** Its real length, of which the time axis may show less. */
  ms: number;
  reason: string;
}

export interface Followed {
  scaling: Scaling;
  series: Series;
  /** The series as it stood at the latest moment, before whatever followed made it coarser. */
  early: Vitals[];
  moves: Move[];
}

/** What a report draws, gathered as a recording is graded. Its times leave out what is over the limit in each gap. */
export class Timeline {
  readonly workloads = new Map<string, Followed>();
  readonly moments = new Map<string, Moment>();
  readonly gaps: Gap[] = [];
  now = 0;
  #recorded = 0;
  #gap: Gap | undefined;
  readonly #unseen = new Set<string>();

  see({ grading }: Story, entry: Entry, line: number): void {
    this.#advance(entry);
    const objects = entry.type === 'list' ? entry.objects : entry.type === 'put' ? [entry.object] : [];
    for (const object of objects) this.#follow(grading.world, object);
    for (const { scaling, series } of this.workloads.values()) {
      const before = scaling.workload;
      scaling.apply(entry);
      if (entry.type === 'tick' || scaling.workload !== before) series.add({ ...vitalsOf(scaling), t: this.now });
    }
    for (const [stepId, verdict] of grading.verdicts) {
      if (verdict.status === 'pending' || verdict.status === 'skipped') continue;
      const key = `${stepId} ${verdict.reason}`;
      if (this.moments.has(key) || (verdict.status !== 'passed' && this.moments.size >= most.setbacks)) continue;
      this.moments.set(key, { t: this.now, line, stepId, verdict });
      for (const followed of this.workloads.values()) followed.early = [...followed.series.samples];
    }
  }

  #advance(entry: Entry): void {
    const elapsed = entry.t - this.#recorded;
    this.#recorded = entry.t;
    if (entry.type === 'gap') {
      for (const kind of entry.kinds) this.#unseen.add(kind);
      this.#gap ??= this.#openGap(entry.reason);
    }
    if (this.#gap) {
      this.#gap.ms += elapsed;
      this.now = this.#gap.to = this.#gap.from + Math.min(this.#gap.ms, longestGapMs);
    } else this.now += elapsed;
    if (entry.type === 'list') this.#unseen.delete(entry.kind);
    if (this.#unseen.size === 0) this.#gap = undefined;
  }

  /** A gap starts at the entry before the one that tells of it. */
  #openGap(reason: string): Gap {
    const gap = { from: this.now, to: this.now, ms: 0, reason };
    if (this.gaps.length < most.gaps) this.gaps.push(gap);
    for (const { series } of this.workloads.values()) series.add({ t: this.now + 1 });
    return gap;
  }

  /** Every workload that was recorded gets charts, whatever kind of check looked at it. */
  #follow(world: World, { kind, metadata: { name } }: KubeObject): void {
    if (kind !== 'Deployment' && kind !== 'StatefulSet') return;
    if (this.workloads.has(nameOf({ kind, name })) || this.workloads.size >= most.workloads) return;
    const followed: Followed = {
      scaling: new Scaling(world, { kind, name }),
      series: new Series(),
      early: [],
      moves: [],
    };
    followed.scaling.on((event) => {
      if (event.type !== 'move' || followed.moves.length >= most.moves) return;
      followed.moves.push({ ...event.move, t: Math.max(0, event.move.t - this.#recorded + this.now) });
    });
    this.workloads.set(nameOf({ kind, name }), followed);
  }
}
