import { dequal as same } from 'dequal/lite';
import type { Entry } from '../recording/entries.ts';
import { type Hpa, hpaKind, type Pod, selects, type Workload } from '../recording/objects.ts';
import type { World } from '../recording/world.ts';
import { LoadSpell } from './load.ts';
import { Attribution, type Move } from './moves.ts';
import { type Pass, passOf, readsMetric } from './pass.ts';
import { readyOf, replicasOf, type Target } from './target.ts';

/** What one entry meant for a workload. */
export type ScalingEvent =
  | { type: 'move'; move: Move }
  | { type: 'pass'; pass: Pass }
  /** The workload was deleted. Evidence never carries over to another of the same name. */
  | { type: 'gone' }
  | { type: 'gap'; reason: string };

/** The story of one workload: its count, its HPAs and its load. Checks listen to it and ask it. */
export class Scaling {
  readonly world: World;
  readonly target: Target;
  readonly kinds: string[];
  workload: Workload | undefined;
  hpas: Hpa[] = [];
  /** The latest sustained load, on or over. */
  load: LoadSpell | undefined;
  lastMove: Move | undefined;
  readonly had = { workload: false, hpa: false };
  /** When each thing last changed. Deadlines run from these. */
  readonly changedAt = { pods: 0, hpa: 0, reading: 0, gap: Number.NEGATIVE_INFINITY };
  readonly #listeners: ((event: ScalingEvent) => void)[] = [];
  #attribution = new Attribution();
  #requests: LoadSpell | undefined;
  /** A deleted workload, while the HPA's account of its last change may still be on its way. */
  #departing: Workload | undefined;

  constructor(world: World, target: Target) {
    this.world = world;
    this.target = target;
    this.kinds = [...(world.isShared ? [] : ['Namespace']), target.kind, hpaKind, 'Pod', 'Service'];
  }

  on(listener: (event: ScalingEvent) => void): void {
    this.#listeners.push(listener);
  }

  /** The count has changed, and the cause is not known yet. */
  get isSettling(): boolean {
    return this.#attribution.isOpen;
  }

  get isLoaded(): boolean {
    return this.load?.isOn(this.world.now) ?? false;
  }

  /** Requests are arriving, too few so far to be load. */
  get isVisited(): boolean {
    return !this.isLoaded && this.#requests?.isOn(this.world.now) === true;
  }

  /** Whether a metric read at `t` can be the work of the load, which it shows late. */
  showsLoad(t: number): boolean {
    const { metricLag, sync } = this.world.timing;
    return this.load !== undefined && t - this.load.until <= (metricLag + sync) * 1000;
  }

  owns(pod: Pod | undefined): boolean {
    return (
      pod !== undefined && this.workload !== undefined && selects(this.workload.spec.selector, pod.metadata.labels)
    );
  }

  /** Call after the world has applied the entry. */
  apply(entry: Entry): void {
    if (entry.type === 'gap' && entry.kinds.some((kind) => this.kinds.includes(kind))) {
      this.#attribution = new Attribution();
      this.#emit({ type: 'gap', reason: entry.reason });
    }
    const isBlind = this.kinds.some((kind) => this.world.gapIn(kind) !== undefined);
    const regained = entry.type === 'list' && this.changedAt.gap >= 0 && this.kinds.includes(entry.kind);
    if (isBlind || regained) this.changedAt.gap = entry.t;
    if (entry.type === 'report') this.#seeReport(entry);
    if (entry.type === 'list' || ('object' in entry && entry.object.kind !== 'Pod')) {
      const isLive = entry.type !== 'list' && !isBlind;
      this.#seeWorkload(isLive);
      this.#seeHpas(isLive);
    }
    for (const move of this.#attribution.settle(entry.t)) this.#emit({ type: 'move', move });
    if (this.#departing && !this.isSettling) this.#forgetWorkload();
  }

  #seeReport({ t, pod, report }: Extract<Entry, { type: 'report' }>): void {
    if (report.role !== 'web' || report.rate === 0 || !this.owns(this.world.get<Pod>('Pod', pod))) return;
    if (!this.#requests?.isOn(t)) this.#requests = new LoadSpell(t);
    this.#requests.add(t, pod, report);
    if (this.#requests.isSustained) this.load = this.#requests;
  }

  #forgetWorkload(): void {
    this.#attribution = new Attribution();
    this.lastMove = this.load = this.#requests = this.#departing = undefined;
    this.#emit({ type: 'gone' });
  }

  #seeWorkload(isLive: boolean): void {
    const t = this.world.now;
    const before = this.workload;
    const after = this.world.get<Workload>(this.target.kind, this.target.name);
    if (after === before) return;
    this.workload = after;
    this.had.workload = true;
    if (!before || !after || before.metadata.uid !== after.metadata.uid) {
      this.changedAt.pods = t;
      this.#departing ??= before;
      if (after && this.#departing) this.#forgetWorkload();
      return;
    }
    if (!same(before.spec, after.spec) || readyOf(before) !== readyOf(after)) this.changedAt.pods = t;
    const change = { t, from: replicasOf(before), to: replicasOf(after) };
    if (change.from === change.to) return;
    if (isLive) this.#attribution.countChanged(change, after);
    else this.#emit({ type: 'move', move: { ...change, by: 'unknown' } });
  }

  #seeHpas(isLive: boolean): void {
    const t = this.world.now;
    const before = this.hpas;
    const workload = this.workload ?? this.#departing;
    const isOurs = ({ spec: { scaleTargetRef: ref } }: Hpa): boolean =>
      ref.kind === this.target.kind && ref.name === this.target.name;
    this.hpas = this.world.all<Hpa>(hpaKind).filter(isOurs);
    this.had.hpa ||= this.hpas.length > 0;
    if (before.length !== this.hpas.length) this.changedAt.hpa = t;
    for (const hpa of this.hpas) {
      const old = before.find(({ metadata }) => metadata.uid === hpa.metadata.uid);
      if (!same(old?.spec, hpa.spec)) this.changedAt.hpa = t;
      if (!old || readsMetric(old) !== readsMetric(hpa)) this.changedAt.reading = t;
      // An edit shows the new spec beside the old status, so only a changed status is a pass.
      if (!isLive || !old || !workload || same(old.status, hpa.status)) continue;
      if (old.status?.lastScaleTime !== hpa.status?.lastScaleTime) this.#attribution.hpaRescaled(hpa, workload, t);
      const pass = passOf(hpa, workload, t);
      if (pass) this.#emit({ type: 'pass', pass });
    }
  }

  #emit(event: ScalingEvent): void {
    if (event.type === 'move') this.lastMove = event.move;
    for (const listener of this.#listeners) listener(event);
  }
}
