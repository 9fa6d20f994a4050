import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { kind } from '../../../../runner/clusters/kind/backend.ts';
import { offerMetricsServer } from '../../../../runner/clusters/kind/images.ts';
import { Site } from '../../../../runner/clusters/kind/site.ts';
import { ensureTools } from '../../../../runner/tools/install.ts';

// The real kind, against a docker that fails in ways that a working engine cannot be made to.
let dir = '';
const place = () => ({ dir, id: '0123abcd' });
const start = () => kind.start({ ...place(), pace: 'fast', disposable: true, report: () => {} });
const docker = (script: string) => writeFileSync(join(dir, 'bin', 'docker'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
const failing = (message: string) => `echo '${message}' >&2; exit 1`;
const stopped = failing(
  'Cannot connect to the Docker daemon at unix:///run/docker.sock. Is the docker daemon running?',
);

beforeAll(() => ensureTools(['kind', 'kubectl'], () => {}));
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'scalelab-kind-'));
  mkdirSync(join(dir, 'bin'));
  vi.stubEnv('PATH', join(dir, 'bin'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(dir, { recursive: true });
});

test.each([
  [undefined, 'no docker command'],
  [stopped, 'is not running'],
  [failing('failed to connect to the docker API at unix:///run/docker.sock'), 'is not running'],
  [failing('permission denied while trying to connect to the Docker daemon socket'), 'docker group'],
  [failing('context "gone" does not exist'), 'context "gone" does not exist'],
  ['/bin/sleep 100 & echo $! > "$0.pid"; wait', 'did not answer'],
])('the obstacle of a docker that does %j is named', async (script, cause) => {
  if (script) docker(script);
  const obstacle = await kind.obstacle(cause === 'did not answer' ? 1000 : undefined);
  if (script?.includes('.pid')) process.kill(Number(readFileSync(join(dir, 'bin', 'docker.pid'), 'utf8')));
  expect(obstacle).toContain(cause);
  expect(obstacle).toContain('--backend embedded');
});

test('an engine that answers is no obstacle', async () => {
  docker('echo 28.1.0');
  expect(await kind.obstacle()).toBeUndefined();
});

test('a failed pull is named, and leaves nothing that needs Docker to remove', async () => {
  docker(`case $1 in image|pull) ${failing('Error response from daemon: no such host')};; esac`);
  await expect(start()).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringMatching(/^Pulling kind's node image failed: .*no such host\nThe full log is .*kind.log\n/),
  });
  docker(stopped);
  await expect(kind.remove(place())).resolves.toBeUndefined();
});

test("a failure inside kind names its step, and shows neither the proxy's password nor the user's kubeconfig", async () => {
  vi.stubEnv('HTTPS_PROXY', 'http://ada:hunter2@proxy.invalid:3128');
  vi.stubEnv('KUBECONFIG', join(dir, 'theirs'));
  docker(`echo "$KUBECONFIG" >> "$0.seen"
    case "$1 $2" in info*) echo '{}';; 'network inspect') echo 1500;;
    run*) ${failing('docker: Error response from daemon: port is already allocated')};; esac`);
  const error = await start().catch((thrown) => thrown);
  expect(error.message).toMatch(/^kind's step "Preparing nodes" failed: .*port is already allocated/);
  const log = readFileSync(join(dir, 'logs', 'kind.log'), 'utf8');
  expect(log).toContain('http://***@proxy.invalid');
  expect(log + error.message).not.toContain('hunter2');
  const seen = readFileSync(join(dir, 'bin', 'docker.seen'), 'utf8');
  expect(new Set(seen.trim().split('\n'))).toEqual(new Set([join(dir, 'kind.kubeconfig')]));

  // A container may exist now, so its folder must not be forgotten while Docker is down.
  docker(stopped);
  await expect(kind.remove(place())).rejects.toThrow('Start Docker');
});

test('a container that Docker is still creating is removed once it can be', async () => {
  docker(`case $1 in
    ps) [ -e "$0.gone" ] || echo created;;
    rm) if [ -e "$0.made" ]; then : > "$0.gone"; else : > "$0.made"; echo 'Error: No such container' >&2; fi;;
  esac`);
  await kind.remove(place());
  expect(existsSync(join(dir, 'bin', 'docker.gone'))).toBe(true);
});

test.each([
  ['has --platform', '', 1],
  ['lacks it', 'case "$*" in *--platform*) exit 125;; esac', 2],
])("metrics-server is saved for this machine's platform alone by a docker that %s", async (_, refusal, tries) => {
  docker(`echo "$*" >> "$0.calls"; ${refusal}`);
  mkdirSync(join(dir, 'logs'));
  await offerMetricsServer(new Site(place()), Promise.resolve(), new AbortController().signal);
  const saves = readFileSync(join(dir, 'bin', 'docker.calls'), 'utf8').match(/^save .*/gm);
  expect(saves).toHaveLength(tries);
  expect(saves[0]).toMatch(/metrics-server:v[\d.]+ --platform linux\/\w+$/);
  expect(readFileSync(join(dir, 'logs', 'kind.log'), 'utf8')).toContain('load image-archive');
});
