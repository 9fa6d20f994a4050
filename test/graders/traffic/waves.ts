import { decide, emptyHistory, specFrom, uniformSituation } from '../../../graders/model/index.ts';
import { fast, kinds } from '../lab.ts';
import * as objects from '../objects.ts';
import { reports } from './playing.ts';

const stage = { of: 'deployment/hello', min: 1, max: 4, cpu: 50 };
export const flapping = { noFlapping: { ...stage, traffic: '12x0.8,1x1.2', waves: 2, shrinkWithin: 600 } };
export const burst = { ignoresBurst: { ...stage, traffic: '1x0.3,12x0.8,1x1', growWithin: 180 } };
const limits = { pods: 3, percent: 200, period: 15, reach: 6 };
export const ramp = { rampLimited: { ...stage, max: 8, traffic: '1x0.2,24x4', ...limits } };

/** Plays a check's traffic to the model of the controller. Metrics trail the traffic by a third of their longest lag. */
export function play(check, behavior, { timing = fast, replicas = 1, delivered = 1, byHandAt = -1, byHand = 6 } = {}) {
  const [goal] = Object.values(check);
  const entries = kinds.map((kind) => ({ t: 0, type: 'list', kind, objects: [] }));
  let [t, history] = [0, emptyHistory];
  const put = (object) => entries.push({ t, type: 'put', object });
  const scale = (count, manager) => {
    replicas = count;
    put(objects.deployment({ uid: 'app', replicas, ready: replicas, request: 100, manager }));
  };
  const { spec, ...rest } = objects.hpa({ max: goal.max });
  let hpa = { ...rest, spec: { ...spec, behavior } };
  const pass = (rate) => {
    const usageMillicores = (rate * 25 * delivered) / replicas + 1;
    const base = uniformSituation({ pods: replicas, requestMillicores: 100, usageMillicores, target: 50 });
    const decision = decide({ ...base, now: base.now + t / 1000, spec: specFrom(hpa.spec) }, history);
    const current = { averageUtilization: Math.ceil(usageMillicores), averageValue: `${t}n` };
    const status = {
      currentReplicas: replicas,
      desiredReplicas: decision.replicas,
      lastScaleTime: decision.replicas === replicas ? hpa.status?.lastScaleTime : new Date(t).toISOString(),
      currentMetrics: [{ type: 'Resource', resource: { name: 'cpu', current } }],
      conditions: Object.entries(decision.conditions).map(([type, { status, reason }]) => {
        return { type, status: status ? 'True' : 'False', reason };
      }),
    };
    [hpa, history] = [{ ...hpa, status }, decision.history];
    if (decision.replicas !== replicas) scale(decision.replicas, 'kube-controller-manager');
    put(hpa);
  };
  scale(replicas, 'kubectl');
  for (const object of [objects.service(), objects.pod('pod'), hpa, objects.generatorPod('load', 'Running')])
    put(object);
  pass(0);
  const played = [...reports(timing, goal)];
  for (let second = 1; second < played.length + 100; second += 1) {
    t += 1000;
    const report = played[second - 1];
    entries.push(report ? { t, type: 'report', pod: 'load', report } : { t, type: 'tick' });
    const arrivals = { role: 'web', served: second, shed: 0, rate: report?.rate, costMs: 25 };
    if (report) entries.push({ t, type: 'report', pod: 'pod', report: arrivals });
    if (second === byHandAt) scale(byHand, 'kubectl');
    if (second % timing.sync === 0) pass(played[second - Math.ceil(timing.metricLag / 3)]?.rate ?? 0);
  }
  return { timing, entries };
}

export const down = (seconds) => ({ scaleDown: { stabilizationWindowSeconds: seconds } });
export const up = (seconds) => ({ scaleUp: { stabilizationWindowSeconds: seconds } });
export const policy = (type, value, periodSeconds = 15) => ({ type, value, periodSeconds });
export const policies = (selectPolicy, ...list) => ({ scaleUp: { selectPolicy, policies: list } });
export const both = [policy('Pods', 3), policy('Percent', 200)];
