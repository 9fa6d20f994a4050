import { expect, test } from 'vitest';
import { checkSchema } from '../../graders/checks/catalog.ts';
import type { Condition, KubeObject } from '../../graders/recording/objects.ts';
import { outcome } from './lab.ts';
import { deployment, generatorPod, hpa, pod, service } from './objects.ts';
import { atPeak, Story, setUp } from './story.ts';

const app = () => new Story().app().wait(1);
const stuck = (status = {}) =>
  new Story()
    .machine({ mostReady: 0 })
    .app()
    .put(pod('hello-1', 'hello', status));
const unscheduled = { conditions: [{ type: 'PodScheduled', status: 'False', message: 'Insufficient cpu' }] };
const crashing = { containerStatuses: [{ name: 'web', state: { waiting: { reason: 'CrashLoopBackOff' } } }] };
const notFound = { type: 'no-metrics', installed: false, reason: '404' } as const;
const visit = { role: 'web', served: 1, shed: 0, rate: 1, costMs: 10 } as const;
const withCondition = (object: KubeObject, condition: Condition) => ({
  ...object,
  status: { conditions: [condition] },
});
const quota = { type: 'ReplicaFailure', status: 'True', message: 'exceeded quota' };
const refused = withCondition(deployment({ uid: 'refused', replicas: 1, ready: 0, request: 100, manager: '' }), quota);
const ambiguous = withCondition(hpa(), { type: 'ScalingActive', status: 'False', reason: 'AmbiguousSelector' });
const done = () => atPeak().stop().calm();

test.each<[string, string, string, Story]>([
  ['cluster', 'a Ready node', 'passed', new Story()],
  ['metrics', 'samples', 'passed', new Story().wait(1)],
  ['metrics', 'not installed', 'pending no-metrics-api', new Story().see(notFound)],
  ['metrics', 'starting', 'pending metrics-starting...', new Story().machine({ metrics: false }).wait(5)],
  ['metrics', 'never answers', 'inconclusive metrics-outage', new Story().machine({ metrics: false }).wait(30)],
  [
    'up',
    'a 404 from metrics that were installed',
    'pending metrics-starting...',
    setUp().machine({ metrics: false }).load().wait(3).see(notFound),
  ],
  ['app', 'served', 'passed', app()],
  ['app', 'nothing', 'pending no-workload', new Story()],
  ['app', 'starting', 'pending starting...', stuck().wait(5)],
  ['app', 'never Ready', 'inconclusive pods-not-ready', stuck().wait(20)],
  ['app', 'too large', 'failed unschedulable', stuck(unscheduled).wait(20)],
  ['app', 'crashing', 'failed pod-broken', stuck(crashing).wait(20)],
  ['app', 'over quota', 'failed pods-refused', new Story().put(refused).wait(20)],
  ['up', 'pods that another HPA selects', 'failed stray-pods', app().put(ambiguous).load().wait(20)],
  ['app', 'no pods', 'failed zero-replicas', new Story().app({ replicas: 0 })],
  ['app', 'no request', 'failed no-request', new Story().app({ request: 0 }).wait(1)],
  ['app', 'no Service', 'pending no-service', new Story().app().see({ type: 'delete', object: service() }).wait(1)],
  [
    'app',
    'another selector',
    'failed wrong-selector',
    new Story()
      .app()
      .put(service({ app: 'other' }))
      .wait(1),
  ],
  [
    'app',
    'another port',
    'failed wrong-port',
    new Story()
      .app()
      .put(service({ targetPort: 80 }))
      .wait(1),
  ],
  ['hpa', 'any name', 'passed', app().hpa({ name: 'elastic' })],
  ['hpa', 'none', 'pending no-autoscaler', app()],
  ['hpa', 'a misspelt target', 'failed wrong-workload', app().hpa({ target: 'helo' })],
  ['hpa', 'another API group', 'failed wrong-workload', app().hpa({ apiVersion: 'v1' })],
  [
    'hpa',
    'two',
    'failed two-autoscalers',
    app()
      .hpa({ max: 9 })
      .put(hpa({ name: 'second' })),
  ],
  ['hpa', 'deleted', 'failed autoscaler-deleted', app().hpa({ max: 9 }).deleteHpa()],
  ['hpa', 'pinned', 'failed min-equals-max', app().hpa({ min: 4 })],
  ['hpa', 'a min of 2', 'failed wrong-min', app().hpa({ min: 2 })],
  ['hpa', 'a max of 10', 'failed wrong-max', app().hpa({ max: 10 })],
  ['hpa', 'memory', 'failed wrong-metric', app().hpa({ resource: 'memory' })],
  ['hpa', '80%', 'failed wrong-target', app().hpa({ cpu: 80 })],
  ['hpa', 'no window', 'failed wrong-window', app().hpa({ window: 0 })],
  ['hpa', 'no way up', 'failed scale-up-disabled', app().hpa({ up: 'Disabled' })],
  ['hpa', 'no way down', 'failed slow-scale-down', app().hpa({ down: 'Disabled' })],
  ['load', 'arriving', 'passed', app().load().wait(2)],
  ['load', 'none', 'pending no-load', app()],
  ['load', 'one visit', 'pending no-load', app().see({ type: 'report', pod: 'hello-1', report: visit }).wait(5)],
  ['load', 'starting', 'pending load-starting...', app().load()],
  ['load', 'a misspelt Service', 'failed load-missed', app().load({ url: 'http://helo' }).wait(2)],
  ['load', 'another port', 'failed load-missed', app().load({ url: 'http://hello:8080' }).wait(2)],
  ['load', 'another namespace', 'failed load-missed', app().load({ url: 'http://hello.default' }).wait(2)],
  ['load', 'the probe', 'failed load-missed', app().load({ url: 'http://hello/healthz' }).wait(2)],
  ['load', 'lost on the way', 'inconclusive load-lost', app().machine({ delivered: 0 }).load().wait(20)],
  ['load', 'never starts', 'inconclusive generator-stuck', app().put(generatorPod('load', 'Pending')).wait(20)],
  [
    'load',
    'crashes',
    'failed generator-failed',
    app().put(generatorPod('load', 'Pending')).put(generatorPod('load', 'Failed')),
  ],
  ['clean', 'all deleted', 'passed', done().deleteHpa().deleteApp()],
  ['clean', 'the HPA left', 'pending left-over', done().deleteApp()],
  [
    'clean',
    'an older generator left',
    'pending left-over',
    done().put(generatorPod('old', 'Running')).load().stop().deleteHpa().deleteApp(),
  ],
  ['clean', 'too soon', 'pending out-of-order', setUp().deleteHpa().deleteApp()],
])('%s, %s: %s', (step, _, expected, story) => {
  expect(outcome(story, step)).toBe(expected);
});

test('nothing is judged before the first list', () => {
  expect(outcome({ ...new Story(), entries: [] }, 'app')).toBe('pending connecting...');
});

test('a cluster without a node is inconclusive once it has had time to start', () => {
  const withoutNode = ({ timing, entries }: Story) => ({
    timing,
    entries: entries.filter(({ type }) => type !== 'put'),
  });
  expect(outcome(withoutNode(new Story().wait(5)), 'cluster')).toBe('pending starting...');
  expect(outcome(withoutNode(new Story().wait(20)), 'cluster')).toBe('inconclusive no-node');
});

test.each([
  [{}, 'name exactly one of'],
  [{ serving: 'hello' }, 'name a workload'],
  [{ scaledUp: 'deployment/hello' }, 'a number called cpu'],
])('the check %j is refused', (check, message) => {
  expect(checkSchema({}).safeParse(check).error?.message).toContain(message);
});
