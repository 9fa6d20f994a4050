import { autoscalerFault, whyNoReading, whyNotByMetric } from '../../causes/autoscaler.ts';
import type { Hpa } from '../../recording/objects.ts';
import type { Move } from '../../scaling/moves.ts';
import type { Pass } from '../../scaling/pass.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { settingsFault } from '../../scaling/settings.ts';
import { type Cause, inconclusive, type Passed, underway } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { isOver, onQuieterMachine, playAgain, Runs, type Traffic } from './run.ts';

/** The traffic, and the settings that are not the learner's to change. */
export interface Stage extends Traffic {
  min: number;
  max: number;
  cpu: number;
}

export type MetricMove = Extract<Move, { by: 'metric' }>;

/** What a check makes of the controller's acts during one playing of the traffic. */
export interface Witness {
  /** Each returns the verdict as soon as it is certain. */
  onMove(move: MetricMove): Passed | Cause | undefined;
  onPass(pass: Pass): Passed | Cause | undefined;
  /** The learner's part in it, if the traffic ends with no verdict. */
  atEnd(): Cause | undefined;
}

export interface Behavior {
  expected: string;
  /** What rules an HPA out, whatever it does under this traffic. */
  fault?(hpa: Hpa): Cause | undefined;
  witness(): Witness;
}

/** A check on how the HPA, and nothing else, moves the count under a known traffic. */
export function behaviorCheck(scaling: Scaling, stage: Stage, { expected, fault, witness }: Behavior): Check {
  const { world } = scaling;
  const settings = { min: stage.min, max: stage.max, cpu: stage.cpu };
  const runs = new Runs<{ witness: Witness; verdict?: Passed | Cause }>(scaling, stage, () => ({ witness: witness() }));
  const passFault = ({ hpa, workload }: Pass): Cause | undefined =>
    settingsFault(hpa, workload, settings) ?? fault?.(hpa);

  scaling.on((event) => {
    const run = runs.current;
    if (!run || (isOver(run.report) && !scaling.showsLoad(world.now))) return;
    const { notes } = run;
    if (event.type === 'pass') notes.verdict ??= passFault(event.pass) ?? notes.witness.onPass(event.pass);
    // The cause of a move can take seconds to become known, so one from before the traffic may be told now.
    if (event.type !== 'move' || event.move.t < run.beganAt) return;
    const { move } = event;
    notes.verdict ??=
      move.by === 'metric' ? (passFault(move.pass) ?? notes.witness.onMove(move)) : whyNotByMetric(move, playAgain);
  });

  return {
    kinds: scaling.kinds,
    expected,
    observe: (entry) => void runs.observe(entry),
    judge() {
      const { current: run, starting } = runs;
      const [hpa] = scaling.hpas;
      if (run?.notes.verdict?.status === 'passed') return run.notes.verdict;
      const blocked = autoscalerFault(scaling, settings) ?? (hpa && fault?.(hpa)) ?? starting;
      if (blocked || !run) return blocked ?? runs.absence;
      if (run.notes.verdict) return run.notes.verdict;
      if (!isOver(run.report)) return runs.unfinished(run, 'the traffic is playing');
      if (scaling.showsLoad(world.now)) return underway('reacting', 'the HPA may still see the last of the traffic');
      const unseen = inconclusive('load-undelivered', 'the HPA did not see the shape of the traffic', onQuieterMachine);
      return run.notes.witness.atEnd() ?? whyNoReading(scaling) ?? unseen;
    },
  };
}
