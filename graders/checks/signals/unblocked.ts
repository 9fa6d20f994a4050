import { autoscalerFault, whyNotByMetric } from '../../causes/autoscaler.ts';
import { specFrom } from '../../model/read/spec.ts';
import { conditionOf, type Hpa } from '../../recording/objects.ts';
import type { Move } from '../../scaling/moves.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { minOf, rampSeconds, windowOf } from '../../scaling/settings.ts';
import { nameOf, replicasOf } from '../../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, type Passed, passed, underway } from '../../verdict.ts';
import type { Check } from '../check.ts';
import { type Goal, goalFault, hasHadTime, metricsFault, whyUnread } from './faults.ts';
import { isSame, labelOf, readingsOf, type Signal } from './signal.ts';

const again = 'bring the fault back, and repair the metric';

/** The metric whose failure alone keeps the count up: the controller gave up, though others were read. */
function blockerOf(hpa: Hpa | undefined): Signal | undefined {
  const active = conditionOf(hpa, 'ScalingActive');
  if (!hpa || active?.status !== 'False' || !active.reason?.startsWith('FailedGet')) return undefined;
  const readings = readingsOf(hpa);
  if (readings.length === 0 || (hpa.status?.currentReplicas ?? 0) <= minOf(hpa)) return undefined;
  const unread = specFrom(hpa.spec).metrics.filter((metric) => !readings.some(({ signal }) => isSame(signal, metric)));
  return unread.find(({ type }) => active.reason === `FailedGet${type}Metric`);
}

/** A broken metric kept the count from falling. It was repaired, not dropped, and then the HPA lowered the count. */
export function unblocked(scaling: Scaling, goal: Goal): Check {
  let blocker = blockerOf(scaling.hpas[0]);
  let lastState = '';
  let ending: Passed | Cause | undefined;

  function verdictOn(fall: Move, broken: Signal): Passed | Cause {
    if (fall.by !== 'metric') return whyNotByMetric(fall, again);
    const change = `the count fell from ${fall.from} to ${fall.to}`;
    const fault = metricsFault(fall.pass.hpa, fall.pass.workload, goal.metrics);
    if (fault)
      return failed(
        fault.reason === 'metric-missing' ? 'metric-dropped' : fault.reason,
        `${change}, but ${fault.seen}`,
        again,
      );
    return passed(
      `${labelOf(broken)} had no figure, which held the count up, and once every metric was read ${change}`,
    );
  }

  function end(verdict: Passed | Cause | undefined): void {
    if (ending?.status !== 'passed') ending = verdict;
    blocker = undefined;
  }

  scaling.on((event) => {
    if (!blocker) return;
    if (event.type === 'move' && event.move.to < event.move.from) end(verdictOn(event.move, blocker));
    if (event.type === 'gone') end(undefined);
    if (event.type === 'gap') {
      end(inconclusive('gap', 'the repair fell into a gap in the recording', again));
      // If the metric is still broken afterwards, its status says so again.
      lastState = '';
    }
  });

  return {
    kinds: scaling.kinds,
    expected: `the HPA reads all its metrics again, and removes pods of ${nameOf(scaling.target)} by itself`,
    observe(entry) {
      if (entry.type !== 'put' && entry.type !== 'list') return;
      if (scaling.kinds.some((kind) => scaling.world.gapIn(kind))) return;
      const [hpa] = scaling.hpas;
      const count = scaling.workload && replicasOf(scaling.workload);
      // An edit shows the new spec beside the old status, so only a changed status or count is news.
      const state = JSON.stringify([hpa?.status, count]);
      if (state !== lastState && hpa?.status?.currentReplicas === count) blocker = blockerOf(hpa) ?? blocker;
      lastState = state;
    },
    judge() {
      if (ending?.status === 'passed') return ending;
      if (scaling.isSettling) return underway('rescaling', 'the count has just changed');
      if (!blocker)
        return ending ?? autoscalerFault(scaling, {}) ?? notYet('not-blocked', 'no metric holds the count up', again);
      return goalFault(scaling, goal) ?? whyUnread(scaling, goal.metrics) ?? whyNoFall(scaling);
    },
  };
}

/** Why the count stays, though every metric that the lab asks for is read. */
function whyNoFall(scaling: Scaling): Cause {
  const [hpa] = scaling.hpas;
  const waiting = underway('window', 'the HPA has yet to lower the count');
  if (!hpa || !hasHadTime(scaling)) return waiting;
  if (!Number.isFinite(rampSeconds(hpa, 'scaleDown'))) {
    return failed(
      'scale-down-disabled',
      'the HPA has scaling down disabled',
      'remove selectPolicy from behavior.scaleDown',
    );
  }
  const extra = blockerOf(hpa);
  if (extra) return failed('still-broken', `${labelOf(extra)} still has no figure`, 'remove it');
  const needy = readingsOf(hpa).find(({ asks }) => asks >= (hpa.status?.currentReplicas ?? 0));
  if (needy)
    return notYet(
      'still-needed',
      `${labelOf(needy.signal)} still asks for these pods`,
      'stop any load, and check its target',
    );
  if (!hasHadTime(scaling, scaling.load?.until, windowOf(hpa))) return waiting;
  return inconclusive('no-fall', 'every metric asks for fewer pods, and the count stays', 'read kubectl describe hpa');
}
