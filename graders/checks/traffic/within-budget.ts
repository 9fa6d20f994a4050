import type { Scaling } from '../../scaling/scaling.ts';
import { minOf } from '../../scaling/settings.ts';
import { nameOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, passed } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { type App, Fleet } from './fleet.ts';
import { isOver, onQuieterMachine, type Progress, playAgain, type Run, Runs, type Traffic } from './run.ts';

export interface Budget extends Traffic, App {
  /** Percent of the requests. */
  drops: number;
  /** The mean number of pods with a CPU limit of `podMillicores`. */
  pods: number;
  podMillicores: number;
  /** Each second of the first beat is billed this many times, so that it can stand for a long calm. */
  calmWeight: number;
}

interface Ledger {
  podSeconds: number;
  /** Requests beyond what the fleet could surely serve. */
  excess: number;
  /** Requests that the app's own logs account for. */
  witnessed: number;
  /** Pods above the HPA's minimum when the traffic began. */
  headStart: number;
  readyTooSoon?: boolean;
  lostMetrics?: boolean;
  /** The first budget to run out, and whose fault that is. The figures run on to the end. */
  breach?: Cause;
}

/** More drops than the fleet's size explains, by this factor, are the machine's. */
const unexplained = 1.2;
/** Traffic that lacks more than this share of its requests is not the traffic that was ordered. */
const mostSkipped = 0.05;

/** The whole of the traffic was played, and both dropped requests and pod-seconds stayed within their budgets. */
export function withinBudget(scaling: Scaling, budget: Budget): Check {
  const { world, target } = scaling;
  const fleet = new Fleet(scaling, budget);
  const runs = new Runs<Ledger>(scaling, budget, () => {
    const { workload, hpas } = scaling;
    const headStart = workload && hpas[0] ? replicasOf(workload) - minOf(hpas[0]) : 0;
    return { podSeconds: 0, excess: 0, witnessed: 0, headStart };
  });
  const billed = (seconds: number, beat: number): number => seconds + Math.min(seconds, beat) * (budget.calmWeight - 1);
  const allowed = ({ order }: Progress): { drops: number; podSeconds: number } => ({
    drops: Math.floor((order.requests * budget.drops) / 100),
    podSeconds: Math.round(budget.pods * billed(order.seconds, order.beat)),
  });

  function account({ report, notes }: Run<Ledger>, before: Progress): void {
    const [from, { elapsed: to, beat }] = [before.order.elapsed, report.order];
    notes.podSeconds += ((billed(to, beat) - billed(from, beat)) * fleet.millicores) / budget.podMillicores;
    notes.excess += Math.max(0, report.sent - before.sent - fleet.capacity * (to - from));
    notes.readyTooSoon ||= fleet.isReadyTooSoon;
    notes.lostMetrics ||= scaling.hpas.length > 0 && world.metrics?.type === 'no-metrics' && world.metrics.installed;
    if (Math.round(notes.podSeconds) > allowed(report).podSeconds) notes.breach ??= whyCostly(notes);
    if (report.skipped > report.order.requests * mostSkipped) {
      notes.breach ??= inconclusive('load-undelivered', 'this machine could not send the traffic', onQuieterMachine);
    }
    if (report.dropped > allowed(report).drops) notes.breach ??= whyDropped(report, notes);
  }

  function figures({ report, notes }: Run<Ledger>): string {
    const most = allowed(report);
    const drops = `${report.dropped} of ${report.sent} requests dropped (budget ${most.drops})`;
    return `${drops}, ${Math.round(notes.podSeconds)} pod-seconds billed (budget ${most.podSeconds})`;
  }

  return {
    kinds: scaling.kinds,
    expected: `${nameOf(target)} gets through the traffic with at most ${budget.drops}% dropped, on at most ${budget.pods} pods on average`,
    observe(entry) {
      fleet.observe(entry);
      const before = runs.observe(entry);
      const run = runs.current;
      if (run && entry.type === 'report' && entry.report.role === 'web') run.notes.witnessed += entry.report.rate;
      if (!run || !before) return;
      const { fault } = fleet;
      if (fault) runs.spoil(fault);
      else account(run, before);
    },
    judge() {
      const { current: run, starting } = runs;
      if (starting || !run) return starting ?? runs.absence;
      const { breach, witnessed } = run.notes;
      if (breach) return { ...breach, seen: `${breach.seen}: ${figures(run)}` };
      if (!isOver(run.report)) return runs.unfinished(run, figures(run));
      if (witnessed >= run.report.served / 2) return passed(figures(run));
      return inconclusive('load-unseen', "the pods' logs do not show the requests that were served", playAgain);
    },
  };
}

function whyCostly({ headStart }: Ledger): Cause {
  if (headStart <= 0) return failed('too-costly', 'the fleet cost too much', `run fewer pods, and ${playAgain}`);
  const seen = "the fleet cost too much, and began above the HPA's minimum";
  return failed('head-start', seen, `let the count fall to its minimum, and ${playAgain}`);
}

function whyDropped({ dropped }: Progress, { excess, readyTooSoon, lostMetrics }: Ledger): Cause {
  if (readyTooSoon) {
    const next = `give the pods a readiness probe on /healthz, and ${playAgain}`;
    return failed('ready-too-soon', 'pods got requests while they were warming up', next);
  }
  if (lostMetrics) return inconclusive('metrics-outage', 'the metrics API was down for part of the traffic', playAgain);
  if (dropped > excess * unexplained) {
    const seen = 'there were pods enough, and this machine did not start or run them in time';
    return inconclusive('machine-starved', seen, onQuieterMachine);
  }
  return failed('too-many-drops', 'too few pods were Ready', `have more of them Ready sooner, and ${playAgain}`);
}
