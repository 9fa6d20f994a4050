import { furthest, highestWithin, specFrom } from '../../model/index.ts';
import { conditionOf, type Hpa } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf } from '../../scaling/target.ts';
import { type Cause, failed, passed } from '../../verdict.ts';
import { plural } from '../../wording.ts';
import type { Check } from '../check.ts';
import { behaviorCheck, type MetricMove, type Stage } from './behavior.ts';
import { playAgain } from './run.ts';

export interface Ramp extends Stage {
  /** Within any `period` seconds, the count grows by at most `pods` and by at most `percent`. */
  pods: number;
  percent: number;
  period: number;
  /** The count that the climb must get to. */
  reach: number;
}

/** `lastScaleTime` has whole seconds, and is taken a moment after the time that policies go by. */
const slackSeconds = 2;

/** By the controller's own clock, so that a late watch event cannot make two steps look closer. */
const secondOf = ({ pass }: MetricMove): number => Date.parse(pass.hpa.status?.lastScaleTime ?? '') / 1000;

/** The HPA climbed from its minimum to `reach` within the limits, wanted to go faster, and allows no climb past them. */
export function rampLimited(scaling: Scaling, goal: Ramp): Check {
  const { min, pods, percent, period, reach } = goal;
  let recent: MetricMove[] = [];
  /** The counts since the minimum was left. It outlives a run, since old samples can start it before the traffic. */
  let climb: { counts: number[]; wasLimited: boolean; fault?: Cause } | undefined;

  const mostFrom = (start: number): number =>
    Math.min(furthest('Pods', pods, start), furthest('Percent', percent, start));
  const tighten = `tighten behavior.scaleUp, and ${playAgain} from ${plural(min, 'pod')}`;

  /** Load that reaches the metric gradually splits a step in two, and loose policies then keep the limits by luck. */
  function whyTooLoose(hpa: Hpa): Cause | undefined {
    const spec = specFrom(hpa.spec);
    for (let start = min; start < spec.max; start += 1) {
      const to = highestWithin(spec, start, period - slackSeconds, scaling.world.timing.sync);
      const most = mostFrom(start);
      if (to <= most) continue;
      const seen = `this climb kept to the limits, but the HPA may go from ${start} to ${to} within ${period} s, where they allow ${most}`;
      return failed('too-fast', seen, tighten);
    }
    return undefined;
  }

  function whyTooFast(move: MetricMove): Cause | undefined {
    const countBefore = (seconds: number): number =>
      recent
        .filter((earlier) => secondOf(move) - secondOf(earlier) < seconds)
        .reduce((count, { from, to }) => count - (to - from), move.from);
    // Like a policy, this goes by the count a period ago, which a recent fall makes higher.
    const start = Math.max(min, countBefore(period - slackSeconds), countBefore(period + slackSeconds));
    const most = mostFrom(start);
    if (move.to <= most) return undefined;
    const seen = `the count went from ${start} to ${move.to} within ${period} s, where the limits allow ${most}`;
    return failed('too-fast', seen, tighten);
  }

  scaling.on((event) => {
    if (event.type === 'gap' || event.type === 'gone') climb = undefined;
    if (event.type !== 'move') return;
    const { move } = event;
    if (move.by !== 'metric' || move.to === min) climb = undefined;
    if (move.by !== 'metric') return;
    if (move.from === min) climb = { counts: [min], wasLimited: false };
    if (climb) {
      climb.counts.push(move.to);
      climb.wasLimited ||= conditionOf(move.pass.hpa, 'ScalingLimited')?.reason === 'ScaleUpLimit';
      if (move.to > move.from) climb.fault ??= whyTooFast(move);
    }
    recent = [...recent.filter((earlier) => secondOf(move) - secondOf(earlier) < period + slackSeconds), move];
  });

  return behaviorCheck(scaling, goal, {
    expected: `the HPA takes ${nameOf(scaling.target)} from ${min} to ${reach} pods, adding at most ${pods} and at most ${percent}% in any ${period} s`,
    witness() {
      let [count, isHeldBack] = [min, false];
      return {
        onMove({ to, pass }) {
          if (!climb || climb.fault || to < reach || !climb.wasLimited) return climb?.fault;
          const seen = `the HPA reported ScaleUpLimit, and climbed ${climb.counts.join(' → ')}`;
          return whyTooLoose(pass.hpa) ?? passed(seen);
        },
        onPass({ hpa, to }) {
          const reasons = hpa.status?.conditions?.map(({ reason }) => reason) ?? [];
          if (to > count) isHeldBack = false;
          count = Math.max(count, to);
          isHeldBack ||= reasons.includes('ScaleUpLimit') || reasons.includes('ScaleUpStabilized');
          return undefined;
        },
        atEnd() {
          if (count > min && !climb) {
            const next = `bring the count down to ${min}, and ${playAgain}`;
            return failed('head-start', `the climb did not begin at ${plural(min, 'pod')}`, next);
          }
          if (climb?.fault || !isHeldBack || count >= reach) return climb?.fault;
          const seen = `when the traffic ended, the HPA's behavior still held the count at ${count}`;
          return failed('too-slow', seen, `loosen behavior.scaleUp, and ${playAgain}`);
        },
      };
    },
  });
}
