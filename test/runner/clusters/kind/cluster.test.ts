import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type StartRequest, workloadImage } from '../../../../runner/clusters/backend.ts';
import { kind } from '../../../../runner/clusters/kind/backend.ts';
import { toolPath } from '../../../../runner/tools/install.ts';

// One real cluster, through its whole life. It needs Docker and a few minutes, so it runs only when asked.
describe.runIf(process.env.SCALELAB_TEST_KIND)('a kind cluster', { timeout: 300_000 }, () => {
  const place = { dir: '', id: randomBytes(4).toString('hex') };
  const node = `scalelab-${place.id}-control-plane`;
  let theirs = '';

  const start = (more: Partial<StartRequest> = {}) =>
    kind.start({ ...place, pace: 'fast', disposable: false, report: () => {}, ...more });
  const docker = async (...args: string[]) => (await execa('docker', args)).stdout;
  const container = () => docker('ps', '--all', '--quiet', '--filter', `name=${node}`);
  const kubectl = async (line: string) => {
    const own = ['--kubeconfig', join(place.dir, 'kind.kubeconfig'), '--cache-dir', join(place.dir, 'kubectl-cache')];
    return (await execa(toolPath('kubectl'), [...own, ...line.split(' ')])).stdout;
  };
  const expectLoadToArrive = async (name: string) => {
    await kubectl(`run ${name} --image ${workloadImage} --restart Never -- load --url http://web --rate 5 --seconds 2`);
    await kubectl(`wait pod/${name} --for jsonpath={.status.phase}=Succeeded --timeout 60s`);
    expect(JSON.parse(await kubectl(`logs ${name} --tail 1`))).toMatchObject({ served: 10, dropped: 0 });
  };
  // By address, from the node, so that only the load depends on DNS.
  const webAnswers = async () => {
    const address = await kubectl('get service web -o jsonpath={.spec.clusterIP}');
    const connect = () => docker('exec', node, 'timeout', '2', 'bash', '-c', `: </dev/tcp/${address}/80`);
    await vi.waitFor(connect, { timeout: 60_000, interval: 500 });
  };

  beforeAll(() => {
    place.dir = mkdtempSync(join(tmpdir(), 'scalelab-kind-'));
    theirs = mkdtempSync(join(tmpdir(), 'scalelab-theirs-'));
    writeFileSync(join(theirs, 'config'), 'reading this would fail: [');
    vi.stubEnv('KUBECONFIG', join(theirs, 'config'));
  });
  afterAll(async () => {
    await kind.remove(place);
    for (const dir of [place.dir, theirs]) rmSync(dir, { recursive: true });
  });

  test('interrupted while its container is being made, is left where it can be found', async () => {
    const interrupt = new AbortController();
    const report = ({ label }: { label: string }) => label.includes('Preparing nodes') && interrupt.abort();
    await expect(start({ signal: interrupt.signal, report })).rejects.toMatchObject({ name: 'AbortError' });
    expect(await container()).not.toBe('');
  });

  test('half-made, is replaced by one that listens on loopback and carries load at once', async () => {
    const halfMade = await container();
    const access = await start();
    expect(await container()).not.toBe(halfMade);
    expect(access.key).toContain('PRIVATE KEY');
    expect(await docker('port', node)).toBe(`6443/tcp -> 127.0.0.1:${new URL(access.server).port}`);
    await kubectl(`create deployment web --image ${workloadImage}`);
    await kubectl('expose deployment web --port 80 --target-port 8080');
    await webAnswers();
    await expectLoadToArrive('first');
  });

  test.each(['pause', 'kill'])('after docker %s, comes back with its contents', async (verb) => {
    const before = await container();
    await docker(verb, node);
    await start();
    expect(await container()).toBe(before);
    await webAnswers();
    await expectLoadToArrive(verb);
  });

  test("is removed, and the user's kubeconfig was never needed", async () => {
    await kind.remove(place);
    expect(await container()).toBe('');
    expect(readdirSync(theirs)).toEqual(['config']);
  });
});
