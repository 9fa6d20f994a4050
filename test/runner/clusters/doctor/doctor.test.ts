import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseEngine } from '../../../../runner/clusters/doctor/facts.ts';
import { findingsOf } from '../../../../runner/clusters/doctor/findings.ts';
import { newUser } from '../../../helpers/cli.ts';

const GiB = 2 ** 30;
const docker = {
  ServerVersion: '28.2.2',
  CgroupVersion: '2',
  CPUShares: true,
  MemoryLimit: true,
  PidsLimit: true,
  MemTotal: 8 * GiB,
};
const engine = (info: object) => parseEngine(JSON.stringify(info));
const laptop = {
  node: '22.1.0',
  platform: 'linux',
  arch: 'x64',
  kernel: '6.8.0',
  cores: 4,
  memory: { totalBytes: 8 * GiB, availableBytes: 4 * GiB },
  folders: [{ path: '/home/me/data', freeBytes: 20 * GiB, writable: true }],
  hasBash: true,
  engine: engine(docker),
  obstacles: {},
  inotify: { watches: 524_288, instances: 512 },
  proxies: {},
};
const troubles = (change: object, backend = 'kind') =>
  findingsOf({ ...laptop, ...change }, backend).filter(({ status }) => status !== 'ok');
const podman = {
  version: { Version: '5.2.0' },
  host: { cgroupVersion: 'v2', cgroupControllers: ['memory', 'pids'], security: { rootless: true } },
};

test('a healthy laptop has no trouble', () => {
  expect(troubles({})).toEqual([]);
});

test.each([
  ['node', 'problem', /20\.19/, { node: '20.18.3' }],
  ['platform', 'problem', /WSL2/, { platform: 'win32' }],
  ['memory', 'problem', /Close programs/, { memory: { totalBytes: 2 * GiB, availableBytes: GiB / 2 } }],
  ['memory', 'problem', /its settings/, { engine: engine({ ...docker, MemTotal: GiB }) }],
  ['disk', 'problem', /Free 4 GiB/, { folders: [{ path: '/x', freeBytes: GiB, writable: true }] }],
  ['disk', 'problem', /SCALELAB_HOME/, { folders: [{ path: '/x', freeBytes: 9 * GiB, writable: false }] }],
  ['cgroups', 'problem', /Add cpu to Delegate=/, { engine: engine(podman) }],
  [
    'inotify',
    'warning',
    /sysctl fs.inotify.max_user_instances=512$/,
    { inotify: { watches: 600_000, instances: 128 } },
  ],
  ['wsl', 'problem', /--set-version/, { kernel: '4.4.0-19041-Microsoft' }],
  ['proxy', 'warning', /localhost is the node/, { proxies: { HTTPS_PROXY: 'http://me:p@ss@127.0.0.1:3128' } }],
])('%s: a %s with the fix %s', (topic, status, fix, change) => {
  const found = troubles(change);
  expect(found).toEqual([{ topic, status, seen: expect.any(String), fix: expect.stringMatching(fix) }]);
  expect(JSON.stringify(found)).not.toMatch(/me:|ss@/);
});

test("kind's troubles are none of the embedded cluster's", () => {
  const change = {
    engine: engine(podman),
    obstacles: { kind: 'no docker' },
    inotify: { watches: 8192, instances: 128 },
  };
  expect(troubles(change, 'embedded')).toEqual([]);
});

test('on a new machine whose Docker hangs, doctor names the back end and its downloads, and writes nothing', async () => {
  const user = newUser();
  chmodSync(user.write('docker', '#!/bin/sh\nexec sleep 600\n'), 0o755);
  const env = { PATH: `${user.dir}:${process.env.PATH}`, XDG_CACHE_HOME: join(user.dir, 'cache') };
  const { stdout } = await user.run(['doctor', '--json'], { env });
  expect(JSON.parse(stdout)).toMatchObject({
    backend: 'embedded',
    downloads: [/kubernetes-client/, /etcd/, /kubernetes-server/].map((name) => expect.stringMatching(name)),
  });
  expect((await user.run(['doctor', '--backend', 'kind'], { env })).exitCode).toBe(3);
  expect([existsSync(user.home), existsSync(env.XDG_CACHE_HOME)]).toEqual([false, false]);
});
