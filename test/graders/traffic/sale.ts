import { beatOf } from '../../../graders/checks/traffic/beat.ts';
import { fast, kinds } from '../lab.ts';
import * as objects from '../objects.ts';
import { reports } from './playing.ts';

const traffic = '2x1,2-20x3,20x1.5';
const app = { costMs: 20, startSeconds: 5 };
const budget = { of: 'deployment/hello', traffic, drops: 8, pods: 4, podMillicores: 80, calmWeight: 30, ...app };
export const check = { withinBudget: budget };
export const given = ['web', '--cost-ms=20', '--start-seconds=5'];

/** A sale that `calm` pods meet, and `rush` pods after the first beat. A pod serves all that its limit allows. */
export function sale({ timing = fast, calm = 2, rush = 8, limit = 80, speed = 1, seconds = 1000, ...rest } = {}) {
  const { args = given, image, order = {}, logs = true, label = 'hello' } = rest;
  const entries = kinds.map((kind) => ({ t: 0, type: 'list', kind, objects: [] }));
  let [t, pods] = [0, 0];
  const put = (object) => entries.push({ t, type: 'put', object });
  const containers = [{ name: 'web', image, args, resources: { limits: limit ? { cpu: `${limit}m` } : {} } }];
  const grow = (count, app) => {
    for (; pods < count; pods += 1) put({ ...objects.pod(`pod-${pods}`, app), spec: { containers } });
  };
  put(objects.deployment({ uid: 'app', replicas: calm, ready: calm, request: 80, manager: 'kubectl' }));
  put(objects.service());
  grow(1, 'hello');
  grow(calm, label);
  put(objects.generatorPod('load', 'Running'));
  const serve = (count) => {
    const rate = Math.min(count, Math.floor((speed * pods * (limit || 1000)) / app.costMs));
    const report = { role: 'web', served: t, shed: 0, rate, costMs: app.costMs };
    if (logs) entries.push({ t, type: 'report', pod: 'pod-0', report });
    return rate;
  };
  for (const report of reports(timing, { traffic, ...order }, serve)) {
    if (report.order.elapsed > seconds) break;
    t += 1000;
    entries.push({ t, type: 'report', pod: 'load', report });
    if (report.order.elapsed >= beatOf(timing)) grow(rush, 'hello');
  }
  entries.push({ t, type: 'delete', object: objects.generatorPod('load', 'Running') }, { t: t + 6000, type: 'tick' });
  return { timing, entries };
}
