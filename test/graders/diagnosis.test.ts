import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSchema } from '../../graders/checks/catalog.ts';
import { grade } from '../../graders/grading.ts';
import type { Entry } from '../../graders/recording/entries.ts';
import type { Pod, Workload } from '../../graders/recording/objects.ts';
import { outcome, type Recording, timings } from './lab.ts';
import { hpa, pod } from './objects.ts';
import { Story, setUp } from './story.ts';

const edited = ({ timing, entries }: Recording, edit: (entry: Entry) => object | false) => ({
  timing,
  entries: structuredClone(entries).map((entry) => ({ ...entry, ...edit(entry) })),
});

function repair({ timing, entries }: Recording) {
  const check = checkSchema({ cpu: 50 }).parse({ metricsRepaired: 'deployment/hello' });
  const verdict = grade([{ id: 'fix', check, after: [] }], { namespace: 'hello', timing }, entries).get('fix');
  return `${verdict.status} ${verdict.reason}${verdict.moving ? '...' : ''}`;
}

const outage = (options = {}) => new Story(options).machine({ metrics: false }).app().hpa().load().wait(30);
const down = (pod: string, distrustsKubelet = false) =>
  ({ type: 'no-metrics', installed: true, reason: 'unavailable', server: { pod, distrustsKubelet } }) as const;
const empty = { type: 'metrics', pods: [], nodes: 0, server: { pod: 'a', distrustsKubelet: true } } as const;
const notFound = { type: 'no-metrics', installed: false, reason: '404' } as const;

test.each<[string, string, Story]>([
  ['an outage', 'failed metrics-broken', outage()],
  ['an APIService that has just gone', 'failed no-metrics-api', setUp().see(notFound)],
  ['no trust in the kubelet', 'failed kubelet-untrusted', outage().see(down('a', true))],
  ['no trust, behind an API that answers', 'failed kubelet-untrusted', outage().see(empty)],
  ['a new pod, long after', 'pending metrics-starting...', outage().see(down('a', true)).see(down('b'))],
  ['samples, and no load', 'pending no-load', setUp()],
  ['samples, and a rise', 'passed passed', outage().machine({ metrics: true }).react()],
])('metricsRepaired, %s: %s', (_, expected, story) => {
  expect(repair(story)).toBe(expected);
});

test("an outage of any length is the learner's to repair, and passes once it is", () => {
  const holds = (timing, seconds) => {
    const story = outage({ timing }).wait(seconds);
    expect(repair(story)).toMatch(/^(failed metrics-broken|pending metrics-starting\.\.\.)$/);
    expect(repair(story.machine({ metrics: true }).react())).toBe('passed passed');
  };
  fc.assert(fc.property(fc.constantFrom(...timings), fc.nat(300), holds), { seed: 8, numRuns: 25 });
});

test('any step names the x509 complaint at once', () => {
  expect(outcome(new Story().see(down('a', true)), 'metrics')).toBe('failed kubelet-untrusted');
});

test("samples for nodes alone are the environment's fault", () => {
  const nodesOnly = (entry: Entry) => entry.type === 'no-metrics' && { type: 'metrics', pods: [], nodes: 1 };
  expect(outcome(edited(outage(), nodesOnly), 'up')).toBe('inconclusive no-pod-samples');
});

test("samples that never advance are the environment's fault", () => {
  const unmoved = setUp().machine({ controller: false }).load().wait(30);
  const pods = [{ pod: 'hello-1', millicores: 1, timestamp: '2027-01-01T00:00:00Z' }];
  const frozen = edited(unmoved, (entry) => entry.type === 'metrics' && { pods });
  expect(outcome(unmoved, 'up')).toBe('inconclusive load-undelivered');
  expect(outcome(frozen, 'up')).toBe('inconclusive stale-samples');
});

function withContainers(recording: Recording, change: (spec: Pod['spec']) => void) {
  return edited(recording, (entry) => {
    if (entry.type === 'put' && entry.object.kind === 'Deployment')
      change((entry.object as Workload).spec.template.spec);
    return false;
  });
}

test.each([
  ['stopped by its probe', '/', '/', { exitCode: 0 }, 'failed probe-fails'],
  ['of a template that is repaired', '/', '/healthz', { exitCode: 0 }, 'pending starting...'],
  ['starved', '/healthz', '/healthz', { exitCode: 0 }, 'pending starting...'],
  ['that crashed', '/', '/', { exitCode: 1 }, 'pending starting...'],
  ['out of memory', '/', '/', { exitCode: 137, reason: 'OOMKilled' }, 'pending starting...'],
])('a container %s', (_, path, templatePath, terminated, expected) => {
  const probed = (at: string) => [{ name: 'web', livenessProbe: { httpGet: { path: at } } }];
  const stopped = pod('hello-1', 'hello', { containerStatuses: [{ name: 'web', lastState: { terminated } }] });
  const story = new Story().machine({ mostReady: 0 }).app();
  story.put({ ...stopped, spec: { containers: probed(path) } }).wait(2);
  const recording = withContainers(story, (spec) => Object.assign(spec, { containers: probed(templatePath) }));
  expect(outcome(recording, 'app')).toBe(expected);
});

test("a sidecar needs a request only if the HPA's metric counts it", () => {
  const containerResource = { name: 'cpu', container: 'web', target: { averageUtilization: 50 } };
  const perContainer = {
    ...hpa(),
    spec: { ...hpa().spec, metrics: [{ type: 'ContainerResource', containerResource }] },
  };
  const withSidecar = (autoscaler) =>
    withContainers(new Story().app().put(autoscaler).load().wait(3), (spec) => spec.containers.push({ name: 'logs' }));
  expect(outcome(withSidecar(hpa()), 'up')).toBe('failed no-request');
  expect(outcome(withSidecar(perContainer), 'up')).toBe('pending no-reading-yet...');
});

test('a misspelt target is named, even where another HPA has been', () => {
  expect(outcome(setUp().deleteHpa().hpa({ target: 'helo' }).scale(2), 'up')).toBe('failed wrong-workload');
});

test('once a count of 0 has left the field with no owner, the HPA is known by its status alone', () => {
  const disown = (entry: Entry) =>
    entry.type === 'put' && { object: { ...entry.object, metadata: { ...entry.object.metadata, managedFields: [] } } };
  const revived = () => setUp().scale(0).wait(2).scale(1).react();
  expect(outcome(edited(revived().load().react(), disown), 'up')).toBe('passed');
  expect(outcome(edited(revived().scale(4).load().react(), disown), 'up')).toBe('failed by-hand');
});

test.each([
  ['exec /usr/local/bin/node: exec format error', 'inconclusive pod-broken'],
  ['proxyconnect tcp: connection refused', 'inconclusive pod-broken'],
  ['manifest unknown', 'failed pod-broken'],
])('a container that cannot run because of %j is %s', (message, expected) => {
  const containerStatuses = [{ name: 'web', state: { waiting: { reason: 'CrashLoopBackOff', message } } }];
  const story = new Story()
    .machine({ mostReady: 0 })
    .app()
    .put({ ...pod('hello-9'), status: { containerStatuses } });
  expect(outcome(story.wait(30), 'app')).toBe(expected);
});
