import { whyNotReady } from '../../causes/workload.ts';
import type { Entry, QueueReport } from '../../recording/entries.ts';
import type { Pod } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf, readyOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, type Passed, passed, underway } from '../../verdict.ts';
import { plural, seconds } from '../../wording.ts';
import type { Check } from '../check.ts';
import { goalFault, hasHadTime, whyUnread } from './faults.ts';
import { fillAgain, Queue } from './queue.ts';
import { type RiseGoal, Rises } from './rise.ts';
import { isSame, labelOf } from './signal.ts';

const again = `let the queue empty and the count fall to its minimum, then ${fillAgain}`;

const inGap = inconclusive('gap', 'the backlog fell into a gap in the recording', again);

/** From a queue's first job until it is empty. */
interface Backlog {
  since: number;
  movedAt: number;
  peak: number;
  workers: Set<string>;
  /** The counts that the metric raised the workload from and to. */
  rise?: { from: number; to: number };
  spoiled?: Cause;
}

/** The HPA added workers because of a metric, and they emptied a backlog. */
export class Drained implements Check {
  readonly kinds: string[];
  readonly expected: string;
  readonly #scaling: Scaling;
  readonly #goal: RiseGoal & { backlog: number };
  readonly #queue: Queue;
  readonly #rises: Rises;
  /** Every pod that the workload has had. A report can name one that has just gone. */
  readonly #own = new Set<string>();
  #open: Backlog | undefined;
  /** Set from a gap until the queue is seen empty. */
  #missedStart: Cause | undefined;
  /** How the last backlog ended. */
  #ending: Passed | Cause | undefined;

  constructor(scaling: Scaling, goal: RiseGoal & { backlog: number }) {
    this.kinds = scaling.kinds;
    this.expected = `${labelOf(goal.lead)} makes the HPA add pods to ${nameOf(scaling.target)}, and they empty a backlog of ${goal.backlog} jobs or more`;
    this.#scaling = scaling;
    this.#goal = goal;
    this.#queue = new Queue(scaling.world);
    this.#rises = new Rises(scaling, goal, (signal) => isSame(signal, goal.lead), again);
    scaling.on((event) => {
      if (event.type === 'gap') this.#missedStart = inGap;
      if (!this.#open) return;
      if (event.type === 'gap') this.#end(inGap);
      if (event.type === 'gone') this.#end(undefined);
    });
  }

  observe(entry: Entry): void {
    if (entry.type === 'put' && entry.object.kind === 'Pod') this.#adopt(entry.object as Pod);
    const loss = this.#queue.see(entry);
    const { report } = this.#queue;
    if (loss) this.#end(loss);
    else if (report && entry.type === 'report' && entry.report === report) this.#hear(report, entry.t);
  }

  judge(): Passed | Cause {
    const scaling = this.#scaling;
    const [open, ending] = [this.#open, this.#ending];
    if (ending?.status === 'passed') return ending;
    if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
    const fault = this.#rises.unearned ?? open?.spoiled ?? goalFault(scaling, this.#goal);
    if (fault) return fault;
    if (!open && this.#queue.isFilling) return underway('filling', 'jobs are on their way');
    if (!open) return ending ?? this.#queue.whySilent() ?? notYet('no-backlog', 'the queue is empty', fillAgain);
    const ready = scaling.workload ? readyOf(scaling.workload) : 0;
    const state = `the queue holds ${plural(this.#queue.report?.depth ?? 0, 'job')}, with ${plural(ready, 'worker')} on it`;
    const blocked = this.#queue.whySilent() ?? whyUnread(scaling, [this.#goal.lead]);
    if (blocked) return blocked;
    // An abandoned job waits for its lease to run out.
    if (!hasHadTime(scaling, open.movedAt, 15)) return underway('draining', state);
    return inconclusive(
      'workers-idle',
      `${state}, and none is finished`,
      `read kubectl logs ${nameOf(scaling.target)}`,
    );
  }

  #adopt(pod: Pod): void {
    if (this.#scaling.owns(pod)) this.#own.add(pod.metadata.name);
  }

  #hear({ depth, workers }: QueueReport, t: number): void {
    if (depth === 0) this.#missedStart = undefined;
    if (depth > 0 && !this.#open) {
      this.#open = { since: t, movedAt: t, peak: 0, workers: new Set(), spoiled: this.#missedStart };
      for (const pod of this.#scaling.world.all<Pod>('Pod')) this.#adopt(pod);
    }
    const open = this.#open;
    if (!open) return;
    open.peak = Math.max(open.peak, depth);
    for (const name of workers) open.workers.add(name);
    if (workers.length > 0) open.movedAt = t;
    const { earned, unearned } = this.#rises;
    open.spoiled ??= unearned;
    // Kept here, because a short window can undo a rise before the last job is done.
    for (const { from, to } of earned)
      open.rise = { from: open.rise?.from ?? from, to: Math.max(to, open.rise?.to ?? 0) };
    if (depth === 0 && !this.#scaling.isSettling) this.#end(this.#verdictOn(open, t));
  }

  #verdictOn({ since, peak, workers, rise, spoiled }: Backlog, t: number): Passed | Cause {
    const { workload } = this.#scaling;
    const { backlog, lead, min } = this.#goal;
    if (spoiled) return spoiled;
    // A few jobs are no new try, so what went wrong before still stands.
    if (peak < backlog)
      return this.#ending ?? notYet('no-backlog', `the backlog was only ${plural(peak, 'job')}`, again);
    const stranger = [...workers].find((name) => !this.#own.has(name));
    if (stranger)
      return failed('other-workers', `${stranger} took jobs, and the HPA did not make it`, `remove it, ${again}`);
    if (rise && workers.size > rise.from) {
      const story = `${labelOf(lead)} took the count from ${rise.from} to ${rise.to}`;
      return passed(`${story}, and ${workers.size} workers emptied a backlog of ${peak} jobs in ${seconds(t - since)}`);
    }
    if (rise && workload && readyOf(workload) < replicasOf(workload))
      return { ...whyNotReady(this.#scaling), moving: false };
    const next = workload && replicasOf(workload) > min ? again : `${fillAgain} again`;
    return notYet('no-backlog', `the queue emptied before ${labelOf(lead)} had brought in a new worker`, next);
  }

  #end(ending: Passed | Cause | undefined): void {
    if (this.#ending?.status !== 'passed') this.#ending = ending;
    this.#open = undefined;
  }
}
