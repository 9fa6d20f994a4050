import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { build } from 'esbuild';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { ensureTools } from '../../../runner/tools/install.ts';

// These tests install from the real conda-forge, so they use its smallest package, kind.
const scratch = mkdtempSync(join(tmpdir(), 'scalelab-tools-'));
const installer = join(scratch, 'installer.mjs');

beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'installer.ts')],
    outfile: installer,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "import{createRequire as from}from'node:module';const require=from(import.meta.url);" },
  });
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function newUser(env: Record<string, string> = {}) {
  const home = mkdtempSync(join(scratch, 'a home-'));
  const cache = process.platform === 'darwin' ? join(home, 'Library/Caches') : join(home, '.cache');
  const start = (more: Record<string, string> = {}) =>
    execa(process.execPath, [installer, 'kind'], {
      env: { HOME: home, XDG_CACHE_HOME: cache, ...env, ...more },
      reject: false,
      detached: true,
    });
  const tools = join(cache, 'scalelab', 'tools');
  const installed = () => readdirSync(tools).filter((name) => !name.startsWith('micromamba'));
  return { home, cache, tools, start, installed, install: (more = {}) => outcome(start(more)) };
}

async function outcome(child: PromiseLike<{ stdout: string }>) {
  const reports = (await child).stdout.split('\n').map((line) => JSON.parse(line));
  return { ...reports.pop(), reports };
}

function reported(child: { stdout: Readable }, label: string) {
  return new Promise<void>((resolve) => child.stdout.on('data', (data) => String(data).includes(label) && resolve()));
}

/** The environment of a machine whose every request goes to a proxy that hangs up. */
async function offline() {
  const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return { https_proxy: url, HTTPS_PROXY: url, no_proxy: '', NO_PROXY: '' };
}

const onlyKind = [expect.stringMatching(/^kubernetes-kind-0\.31\.0-/)];

test('installs the pinned program alone, ignoring conda settings and writing only to the cache', async () => {
  const user = newUser({ CONDA_CHANNEL_ALIAS: 'file:///nowhere', CONDA_SUBDIR: 'win-64', MAMBA_OFFLINE: 'true' });
  writeFileSync(join(user.home, '.condarc'), 'channel_alias: file:///nowhere\n');
  const { paths, reports } = await user.install({ CONDA_PKGS_DIRS: join(user.home, 'pkgs') });

  expect((await execa(paths.kind, ['version'])).stdout).toContain('v0.31.0');
  expect(user.installed()).toEqual(onlyKind);
  expect(readdirSync(dirname(paths.kind))).toEqual(['kind']);
  expect(readdirSync(user.home).filter((name) => !user.cache.startsWith(join(user.home, name)))).toEqual(['.condarc']);
  expect(readdirSync(user.cache)).toEqual(['scalelab']);
  const fractions = reports.filter(({ label }: { label: string }) => label.includes('the tools'));
  expect([fractions.at(0).fraction, fractions.at(-1).fraction]).toEqual([0, 1]);

  // Once cached, it needs no network and no other program, and it clears what a killed install left.
  mkdirSync(join(user.tools, 'staging', 'install-old'), { recursive: true });
  expect(await user.install({ PATH: '', ...(await offline()) })).toEqual({ paths, reports: [] });
  expect(user.installed()).toEqual(onlyKind);

  rmSync(paths.kind);
  await user.install();
  expect(existsSync(paths.kind)).toBe(true);
});

test('of three installs at once, one downloads and all succeed', async () => {
  const user = newUser();
  const results = await Promise.all([user.install(), user.install(), user.install()]);
  for (const { paths } of results) expect(existsSync(paths.kind)).toBe(true);
  expect(results.filter(({ reports }) => JSON.stringify(reports).includes('Looking up'))).toHaveLength(1);
  expect(user.installed()).toEqual(onlyKind);
});

test('a killed install publishes nothing, and the next one clears up and succeeds', async () => {
  const user = newUser();
  const child = user.start();
  await reported(child, 'Downloading the tools');
  process.kill(-(child.pid as number), 'SIGKILL');
  await child;
  expect(user.installed()).toEqual(['staging', 'staging.lock']);

  const { paths } = await user.install();
  expect((await execa(paths.kind, ['version'])).stdout).toContain('v0.31.0');
  expect(user.installed()).toEqual(onlyKind);
});

test('an interrupted install leaves nothing', async () => {
  const user = newUser();
  const child = user.start();
  await reported(child, 'Looking up');
  child.kill('SIGINT');
  expect(await outcome(child)).toMatchObject({ name: 'AbortError' });
  expect(user.installed()).toEqual([]);
});

test('without a network, it says what to check', async () => {
  const user = newUser(await offline());
  const { error, exitCode } = await user.install();
  expect(error).toMatch(/kubernetes-kind=0.31.0 could not be installed.*\nCheck that conda.anaconda.org/);
  expect(exitCode).toBe(3);
  expect(user.installed()).toEqual([]);
});

test('a cache that cannot be written is named', async () => {
  const user = newUser();
  mkdirSync(user.cache, { recursive: true });
  writeFileSync(join(user.cache, 'scalelab'), '');
  expect(await user.install()).toMatchObject({ exitCode: 3, error: expect.stringContaining(user.tools) });
});

test('Windows is pointed to WSL', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => void vi.restoreAllMocks());
  await expect(ensureTools(['kubectl'], () => {})).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringContaining('WSL 2'),
  });
});
