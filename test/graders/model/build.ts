import {
  decide,
  defaultBehavior,
  emptyHistory,
  type Rules,
  type Situation,
  uniformSituation,
} from '../../../graders/model/index.ts';

/** Warm pods that request 200m and use these millicores, under a 50% target with bounds 1 and 40. */
export function using(usages: (number | 'pending' | 'unsampled')[], replicas = usages.length, spec = {}): Situation {
  const one = (usage: number) =>
    uniformSituation({ pods: 1, requestMillicores: 200, usageMillicores: usage, target: 50, max: 40 });
  const pods = usages.map((usage, index) => ({
    ...one(Number(usage)).pods[0],
    name: `web-${index}`,
    ...(typeof usage === 'string' && { sample: undefined, phase: usage === 'pending' ? 'Pending' : 'Running' }),
  }));
  const base = one(0);
  return { ...base, spec: { ...base.spec, ...spec }, scale: { replicas, statusReplicas: usages.length }, pods };
}

export const times = <T>(count: number, value: T): T[] => Array(count).fill(value);

export const behavior = (up: Partial<Rules> = {}, down: Partial<Rules> = {}) => ({
  behavior: { up: { ...defaultBehavior.up, ...up }, down: { ...defaultBehavior.down, ...down } },
});

/** A situation whose only metric proposes exactly this count. */
export function wanting(proposal: number, replicas: number, spec = {}, now = 0): Situation {
  const metrics = [{ type: 'External', name: 'jobs', target: { type: 'AverageValue', value: 1000 } }];
  return { ...using([], replicas, { metrics, ...spec }), now, values: [proposal * 1000] };
}

/** The decisions of a new HPA that meets these proposals, one every 15 s. */
export function follow(proposals: number[], start: number, spec = {}) {
  let last = { replicas: start, history: emptyHistory };
  return proposals.map((proposal, index) => {
    const decision = decide(wanting(proposal, last.replicas, spec, index * 15), last.history);
    last = decision;
    return decision;
  });
}
