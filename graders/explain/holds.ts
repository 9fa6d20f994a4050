// Windows and policies act on a history that only the controller has, so its conditions are the evidence for them.
import type { Decision, Situation } from '../model/index.ts';
import { conditionOf, type Hpa } from '../recording/objects.ts';
import { policyText } from './count.ts';
import { aboutLeader } from './headline.ts';

/** Something that keeps the real HPA from the model's count. */
export interface Hold {
  /** Where it keeps the count. */
  replicas: number;
  /** False if the HPA's conditions do not show it yet. */
  isReported: boolean;
  headline: string;
  cause: string;
  remedy: string;
}

export function holdOf(hpa: Hpa, { spec }: Situation, decision: Decision): Hold | undefined {
  const { from, replicas, stabilization, proposal } = decision;
  if (!stabilization) return undefined;
  const own = hpa.status?.desiredReplicas ?? from;
  const reasons = ['AbleToScale', 'ScalingLimited'].map((type) => conditionOf(hpa, type)?.reason);
  const isUp = replicas > from;
  const [way, Way] = isUp ? ['up', 'Up'] : ['down', 'Down'];
  const window = isUp ? stabilization.upWindow : stabilization.downWindow;
  const hold = (brake: string, cause: string, remedy: string): Hold => ({
    replicas: from,
    isReported: true,
    headline: aboutLeader(
      decision,
      (subject) => `Holding ${from}: ${subject} asks for ${proposal?.replicas}, but ${brake}`,
    ),
    cause,
    remedy,
  });
  const waiting = `If the load stays, it heads for ${replicas} within ${window} s, when the last ${isUp ? 'lower' : 'higher'} proposal leaves the window. behavior.scale${Way}.stabilizationWindowSeconds sets that wait.`;

  if (replicas === from) return undefined;
  if (reasons.includes(`Scale${Way}Stabilized`) && own === from) {
    const cause = `The scale-${way} stabilization window holds it at ${from}: the HPA follows the ${isUp ? 'lowest' : 'highest'} proposal of the last ${window} s.`;
    return hold(`the ${window} s window is not over`, cause, waiting);
  }
  const policies = spec.behavior?.[isUp ? 'up' : 'down'].policies;
  if (policies && reasons.includes(`Scale${Way}Limit`) && own === from) {
    const period = Math.max(...policies.map((policy) => policy.periodSeconds));
    const cause = `The scale-${way} policy (${policies.map(policyText).join(', ')}) holds it at ${from}: earlier steps count against it until their period is over.`;
    return hold('a policy paces it', cause, `If the load stays, the next step comes within ${period} s.`);
  }
  if (window === 0) return undefined;
  const cause = `The ${window} s scale-${way} stabilization window comes first, so it is likely to keep ${from} for now.`;
  return { ...hold(`a ${window} s window comes first`, cause, waiting), isReported: false };
}

/** Without a behavior, an old spike keeps raising the count after the load has gone. */
export function lateRiseLine(hpa: Hpa, { spec }: Situation, { proposal, stabilization }: Decision): string | undefined {
  const { currentReplicas = 0, desiredReplicas = 0 } = hpa.status ?? {};
  const asked = proposal?.replicas ?? 0;
  if (spec.behavior || !stabilization || desiredReplicas <= currentReplicas || asked >= currentReplicas)
    return undefined;
  return `It has just scaled up, though the load asks for less. With no behavior, an HPA keeps climbing to the highest proposal of the last ${stabilization.downWindow} s. Setting behavior: {} stops that.`;
}
