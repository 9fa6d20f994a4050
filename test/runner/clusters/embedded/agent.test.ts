import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { get } from 'node:https';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../../../runner/support/paths.ts';
import { controller, eventually, load, newPlace, pod, processesOf, service, web } from './rig.ts';

const cluster = await newPlace();
const { kubectl, apply } = cluster;
beforeAll(() => cluster.start());
afterAll(() => cluster.discard());

const ready = (name) => kubectl(`wait pod/${name} --for=condition=Ready --timeout=40s`);
const reaches = (name, phase) => kubectl(`wait pod/${name} --for=jsonpath={.status.phase}=${phase} --timeout=40s`);
const statusOf = async (name) => (await cluster.get(`pod ${name}`)).status;
const eventsOf = (name) => kubectl(`events --for pod/${name}`);
const lastReport = async (name) => JSON.parse(await kubectl(`logs ${name} --tail=1`));
const once = { restartPolicy: 'Never' };
const brief = () => load('http://nowhere', 1, 1);
const broken = () => web({ args: ['no-such-role'] });

describe('an idle app', () => {
  test('has metrics once metrics-server is installed, and does not scale', async () => {
    await expect(kubectl('top nodes')).rejects.toThrow('Metrics API not available');
    await kubectl(['apply', '-f', packagePath('tilt/metrics-server.yaml')]);
    await eventually(async () => expect(await kubectl('top nodes')).toMatch(/scalelab +\d+m +\d+% +\d+Mi/));
    expect(await kubectl('logs -n kube-system deploy/metrics-server')).toContain('not the real metrics-server');

    // The HPA is there first, so it sees the pod's very first sample.
    const target = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'hello' };
    await apply(
      {
        apiVersion: 'autoscaling/v1',
        kind: 'HorizontalPodAutoscaler',
        metadata: { name: 'hello' },
        spec: { scaleTargetRef: target, maxReplicas: 2, targetCPUUtilizationPercentage: 50 },
      },
      controller('Deployment', 'hello', web({ resources: { requests: { cpu: '50m' } } })),
      service('hello'),
    );
    await kubectl('wait hpa/hello --for=condition=ScalingActive --timeout=40s');
    await sleep(2000);
    expect((await cluster.get('hpa hello')).status).toMatchObject({ currentReplicas: 1, desiredReplicas: 1 });
  });
});

describe.concurrent('pods', () => {
  test('load on a Service makes the HPA scale', async () => {
    await apply(pod('pressure', load('http://hello', 10, 60), once));
    await kubectl('wait deploy/hello --for=jsonpath={.status.readyReplicas}=2 --timeout=40s');
    expect(await kubectl('events --for hpa/hello')).toContain('cpu resource utilization (percentage of request) above');
    await eventually(async () => {
      const lines = (await kubectl('top pods -l app=hello --no-headers')).split('\n');
      expect(lines).toEqual(Array(2).fill(expect.stringMatching(/^hello-\S+ +[1-9]\d+m +\d+Mi/)));
    });
    await expect(kubectl('top pod absent')).rejects.toThrow('not found');
    await kubectl('delete pod pressure');
  });

  test('a Service spreads connections evenly over its Ready pods', async () => {
    const labels = { app: 'spread' };
    const never = web({ readinessProbe: { tcpSocket: { port: 9999 }, periodSeconds: 1 } });
    await apply(
      service('spread', [{ port: 8000, targetPort: 8080 }]),
      pod('spread-a', web(), {}, labels),
      pod('spread-b', web({ readinessProbe: { tcpSocket: { port: 8080 } } }), {}, labels),
      pod('spread-unready', never, {}, labels),
    );
    await Promise.all([ready('spread-a'), ready('spread-b')]);
    await apply(pod('spreader', load('http://spread:8000', 10, 1), once));
    await reaches('spreader', 'Succeeded');
    const { sent, served } = await lastReport('spreader');
    expect(served).toBe(sent);
    await eventually(async () => {
      const counts = [(await lastReport('spread-a')).served, (await lastReport('spread-b')).served];
      expect(counts.sort()).toEqual([Math.floor(sent / 2), Math.ceil(sent / 2)]);
    });
    await eventually(async () => expect(await eventsOf('spread-unready')).toContain('Readiness probe failed'));
    expect(await kubectl('get pod spread-unready')).toMatch(/0\/1 +Running/);
    expect(await kubectl('get --raw /api/v1/namespaces/default/services/spread:8000/proxy/healthz')).toMatch(/^ok\b/);
  });

  test.for([
    ['an unknown Service', 'http://nowhere', undefined, 'no Service has that name'],
    ['a port that the Service lacks', 'http://no-port:81', service('no-port', undefined, 'hello'), 'refused'],
    ['a Service with no pods', 'http://no-pods', service('no-pods'), 'refused'],
    ['a wrong target port', 'http://off', service('off', [{ port: 80, targetPort: 80 }], 'hello'), 'refused'],
  ])('load on %s is dropped', async ([, url, target, error]) => {
    const name = `to-${new URL(url).hostname}`;
    await apply(...(target ? [target] : []), pod(name, load(url, 2, 1), once));
    await reaches(name, 'Succeeded');
    expect(await lastReport(name)).toMatchObject({ served: 0 });
    expect(await kubectl(`logs ${name}`)).toContain(error);
  });

  test('logs follow to the end, and honour their options', async () => {
    await apply(pod('talker', load('http://nowhere', 1, 3), once));
    await eventually(() => kubectl('logs talker'));
    const all = await kubectl('logs talker --follow');
    const lines = all.split('\n');
    expect(JSON.parse(lines.at(-1)).secondsLeft).toBe(0);
    expect(lines.length).toBeGreaterThan(1);
    expect(await kubectl('logs talker --tail=1')).toBe(lines.at(-1));
    expect(await kubectl('logs talker --tail=0')).toBe('');
    expect(await kubectl('logs talker --limit-bytes=7')).toBe(all.slice(0, 7));
    expect(await kubectl('logs talker --since=1h')).toBe(all);
    expect(await kubectl('logs talker --timestamps')).toMatch(/^\d{4}-\S+\.\d{9}Z \{/);
    await eventually(async () => expect(await kubectl('logs talker --since=1s')).toBe(''));
  });

  test('a program that fails is restarted with a back-off, or fails its pod', async () => {
    await apply(pod('looper', broken()), pod('failer', broken(), once));
    await reaches('failer', 'Failed');
    expect((await statusOf('failer')).containerStatuses[0].state.terminated.exitCode).toBe(2);
    await eventually(async () => expect(await kubectl('get pod looper')).toMatch(/0\/1 +CrashLoopBackOff +[1-9]/));
    expect(await kubectl('logs looper --previous')).toContain('no-such-role');
  });

  test.for(['liveness', 'startup'])('a failing %s probe restarts the container', async (kind) => {
    const probe = { httpGet: { port: 9999 }, periodSeconds: 1, failureThreshold: 1 };
    await apply(pod(kind, web({ [`${kind}Probe`]: probe })));
    await eventually(async () => expect(await eventsOf(kind)).toContain(`failed ${kind} probe`));
    await eventually(async () => expect((await statusOf(kind)).containerStatuses[0].restartCount).toBeGreaterThan(0));
  });

  test('a pod waits out its initial delay, and ends at its deadline', async () => {
    const readinessProbe = { httpGet: { path: '/healthz', port: 8080 }, initialDelaySeconds: 600 };
    await apply(pod('delayed', web({ readinessProbe })), pod('overdue', web(), { activeDeadlineSeconds: 3 }));
    await Promise.all([reaches('delayed', 'Running'), reaches('overdue', 'Failed')]);
    expect((await statusOf('overdue')).reason).toBe('DeadlineExceeded');
    expect(await kubectl('get pod delayed')).toMatch(/0\/1 +Running/);
  });

  test('a Job runs its init container first, and its sidecar until the work is done', async () => {
    const initContainers = [{ ...brief(), name: 'first' }, web({ restartPolicy: 'Always' })];
    const template = { spec: { ...once, initContainers, containers: [brief()] } };
    await apply({ apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'job' }, spec: { template } });
    await kubectl('wait job/job --for=condition=Complete --timeout=40s');
    const { status } = (await cluster.get('pods -l job-name=job')).items[0];
    const [first, sidecar, work] = [...status.initContainerStatuses, ...status.containerStatuses].map(
      ({ state }) => state.terminated,
    );
    const times = [first.finishedAt, sidecar.startedAt, work.startedAt, work.finishedAt, sidecar.finishedAt];
    expect(times).toEqual(times.toSorted());
  });

  test('StatefulSets and DaemonSets roll out, and deletion ends their processes', async () => {
    const marked = web({ args: ['web', '--cost-ms=7'] });
    const running = async () =>
      (await processesOf((await cluster.state()).pid)).filter(({ command }) => command.endsWith('--cost-ms=7'));
    await apply(controller('StatefulSet', 'set', marked, { replicas: 2 }), controller('DaemonSet', 'daemon', marked));
    await kubectl('rollout status statefulset/set daemonset/daemon --timeout=40s');
    expect(await running()).toHaveLength(3);
    await kubectl('delete statefulset/set daemonset/daemon --cascade=foreground --timeout=40s');
    expect(await running()).toEqual([]);
  });

  test('nothing in a spec runs anything but the workload', async () => {
    const trace = join(cluster.dir, 'trace');
    const command = ['touch', trace];
    const script = `require('fs').writeFileSync('trace','')`;
    const refused = {
      image: web({ image: 'busybox' }),
      command: web({ command }),
      probe: web({ livenessProbe: { exec: { command } } }),
      hook: web({ lifecycle: { postStart: { exec: { command } } } }),
      host: web({ readinessProbe: { httpGet: { host: '127.0.0.1', port: 8080 } } }),
      nul: web({ args: ['web\0'] }),
    };
    await apply(
      ...Object.entries(refused).map(([name, container]) => pod(name, container)),
      pod('env', web({ env: [{ name: 'NODE_OPTIONS', value: `--require=${trace}` }] })),
      pod('option', web({ args: ['--eval', script] }), once),
    );
    for (const name of Object.keys(refused)) {
      await eventually(async () => expect(await eventsOf(name)).toMatch(/Warning +NeedsKind .* --backend kind/));
      await eventually(async () => expect(await kubectl(`get pod ${name}`)).toContain('NeedsKind'));
    }
    await Promise.all([ready('env'), reaches('option', 'Failed')]);
    await expect(kubectl(['exec', 'env', '--', ...command])).rejects.toThrow('--backend kind');
    await expect(kubectl('port-forward env :8080')).rejects.toThrow('--backend kind');
    expect(existsSync(trace)).toBe(false);

    await kubectl(`set image pod/image web=${web().image}`);
    await ready('image');
  });
});

describe('safety', () => {
  const statusFor = (options) =>
    new Promise((resolve, reject) =>
      get({ agent: false, ...options }, (response) => resolve(response.resume().statusCode)).on('error', reject),
    );

  test.runIf(process.platform === 'linux')('the only TCP listener is the API server, on loopback', async () => {
    const sockets = new Set();
    for (const { pid } of await processesOf((await cluster.state()).pid)) {
      const { stdout } = await execa('ls', ['-l', `/proc/${pid}/fd`], { reject: false });
      for (const [, inode] of stdout.matchAll(/socket:\[(\d+)\]/g)) sockets.add(inode);
    }
    const tables = ['tcp', 'tcp6'].map((name) => `/proc/net/${name}`).filter(existsSync);
    const rows = (await Promise.all(tables.map((table) => readFile(table, 'utf8'))))
      .flatMap((table) => table.split('\n'))
      .map((row) => row.trim().split(/\s+/))
      .filter((row) => sockets.has(row[9]));
    const server = `0100007F:${(await cluster.state()).port.toString(16).toUpperCase().padStart(4, '0')}`;
    expect(rows.filter((row) => row[3] === '0A').map((row) => row[1])).toEqual([server]);
    expect(rows.filter((row) => row[1] !== server && row[2] !== server)).toEqual([]);
  });

  test('the API server, etcd and the agent refuse a client without their credentials', async () => {
    const { server, ca, cert, key } = await cluster.start();
    const api = { host: '127.0.0.1', port: new URL(server).port, ca };
    expect(await statusFor({ ...api, path: '/version' })).toBe(401);
    expect(await statusFor({ ...api, path: '/version', cert, key })).toBe(200);

    const dir = await cluster.shortcut();
    const socket = (path) => ({ socketPath: join(dir, path), path: '/version', rejectUnauthorized: false });
    const [agent, etcd] = [socket('sockets/kubelet'), socket('etcd-client:0')];
    for (const server of [agent, etcd])
      await expect(statusFor(server)).rejects.toThrow(/certificate|socket hang up|ECONNRESET|EPIPE/);
    expect(await statusFor({ ...agent, cert, key })).toBe(403);
    expect(await statusFor({ ...etcd, cert, key })).toBe(200);
  });

  test('keys and sockets are private', async () => {
    const keys = (await readdir(join(cluster.dir, 'keys'))).map((name) => join('keys', name));
    expect(keys).toContain('keys/admin.key');
    for (const file of ['.', 'etcd', 'etcd-client:0', 'sockets/router', ...keys]) {
      expect([file, (await stat(join(cluster.dir, file))).mode & 0o077]).toEqual([file, 0]);
    }
  });

  test('the API server cannot be made to call a host outside the cluster', async () => {
    let calls = 0;
    const outside = createServer((socket) => socket.destroy(void calls++)).listen(0, '127.0.0.1');
    await new Promise((resolve) => outside.on('listening', resolve));
    await apply({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name: 'outside' },
      webhooks: [
        {
          name: 'outside.scalelab.test',
          clientConfig: { url: `https://127.0.0.1:${outside.address().port}` },
          rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['secrets'] }],
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
        },
      ],
    });
    await eventually(() => expect(kubectl('create secret generic s --dry-run=server')).rejects.toThrow('webhook'));
    outside.close();
    expect(calls).toBe(0);
  });
});

describe('the node', () => {
  test('stops serving metrics when metrics-server goes', async () => {
    await kubectl('scale -n kube-system deploy/metrics-server --replicas=0');
    await kubectl('wait apiservice/v1beta1.metrics.k8s.io --for=condition=Available=false --timeout=40s');
    await expect(kubectl('top nodes')).rejects.toThrow();
  });

  test('runs at most 40 pods, even if they bypass the scheduler', async () => {
    await kubectl('delete deployments,pods --all --wait=false');
    await eventually(async () => expect((await cluster.get('pods -A')).items).toEqual([]));
    // These hold a place without costing a process.
    const idlers = Array.from({ length: 40 }, (_, index) =>
      pod(`idler-${index}`, web({ image: 'busybox' }), { nodeName: 'scalelab' }),
    );
    await apply(...idlers, pod('extra', web(), { nodeName: 'scalelab' }));
    await eventually(async () => expect(await eventsOf('extra')).toContain('at most 40 pods'));
    expect((await statusOf('extra')).phase).toBe('Pending');
    await kubectl('delete pod idler-0');
    await ready('extra');
  });

  test('comes back when it is deleted', async () => {
    await kubectl('delete node scalelab --wait=false');
    await eventually(async () => expect(await kubectl('get node scalelab')).toMatch(/scalelab +Ready/));
  });

  test('has had every status accepted', async () => {
    expect(await cluster.hostLog()).not.toMatch(/is invalid|Error/);
  });
});
