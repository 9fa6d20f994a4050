import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { vi } from 'vitest';
import { workloadImage } from '../../../../runner/clusters/backend.ts';
import { embedded } from '../../../../runner/clusters/embedded/backend.ts';
import { adminConfig } from '../../../../runner/clusters/embedded/flags.ts';
import { readState } from '../../../../runner/clusters/embedded/state.ts';
import { ensureTools } from '../../../../runner/tools/install.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 150 });

/** A place for a cluster, whose path has spaces and accents and is too long for a socket. */
export async function newPlace() {
  const dir = join(await mkdtemp(join(tmpdir(), 'scalelab-')), `Zoë's cluster ${'x'.repeat(110)}`);
  await mkdir(dir);
  const place = { dir, id: randomBytes(4).toString('hex') };
  const { kubectl: program } = await ensureTools(['kubectl'], () => {});
  const env = { KUBECONFIG: join(dir, 'kubeconfig'), KUBECACHEDIR: join(dir, 'cache') };
  const kubectl = async (args, input?) =>
    (await execa(program, typeof args === 'string' ? args.split(' ') : args, { env, input })).stdout;

  return {
    ...place,
    kubectl,
    get: async (what) => JSON.parse(await kubectl(`get ${what} -o json`)),
    apply: (...items) => kubectl('create -f -', JSON.stringify({ apiVersion: 'v1', kind: 'List', items })),
    state: async () => (await readState(dir)) ?? Promise.reject(new Error('No host has started')),
    hostLog: () => readFile(join(dir, 'logs/host.log'), 'utf8'),
    /** A path to the folder that is short enough for its sockets. */
    async shortcut() {
      await symlink(dir, join(dirname(dir), 'c'));
      return join(dirname(dir), 'c');
    },
    async start(options = {}) {
      const access = await embedded.start({ ...place, pace: 'fast', disposable: true, report() {}, ...options });
      await writeFile(env.KUBECONFIG, JSON.stringify(adminConfig(Number(new URL(access.server).port))));
      return access;
    },
    async discard() {
      await embedded.remove(place);
      await rm(dirname(dir), { recursive: true, force: true });
    },
  };
}

/** The living members of a process group. A zombie counts while it has threads, which hold its ports. */
export async function processesOf(group) {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'pid=,pgid=,stat=,args=']);
  return stdout
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, pgid, state]) => Number(pgid) === group && !/^Z[^l]*$/.test(state))
    .map(([pid, , , ...args]) => ({ pid: Number(pid), command: args.join(' ') }));
}

export const web = (extra = {}) => ({
  name: 'web',
  image: workloadImage,
  args: ['web'],
  ports: [{ name: 'http', containerPort: 8080 }],
  readinessProbe: { httpGet: { path: '/healthz', port: 'http' }, periodSeconds: 1 },
  ...extra,
});

export const load = (url, rate, seconds) => ({
  name: 'load',
  image: workloadImage,
  args: ['load', '--url', url, '--rate', `${rate}`, '--seconds', `${seconds}`],
});

export const pod = (name, container, spec = {}, labels = { app: name }) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels },
  spec: { containers: [container], ...spec },
});

export const controller = (kind, name, container, spec = {}, podSpec = {}) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [container], ...podSpec } },
    ...spec,
  },
});

export const service = (name, ports = [{ port: 80, targetPort: 'http' }], app = name) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { selector: { app }, ports },
});
