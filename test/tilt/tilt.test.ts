import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../runner/support/paths.ts';
import { toolPath } from '../../runner/tools/install.ts';
import { newUser } from '../helpers/cli.ts';

const backend = process.env.SCALELAB_TEST_KIND ? 'kind' : 'embedded';
const ci = ['tilt', 'ci', '--port=0', '--timeout=4m', '--'];

test(`tilt ci deploys what lab 05 needs on ${backend}, and the lab is graded there`, async () => {
  const user = newUser();
  expect((await user.run(['up', '--backend', backend, '--pace', 'fast'])).exitCode).toBe(0);
  const tilt = await user.run([...ci, '--lab', '05-scale-it'], { all: true });
  expect(tilt.exitCode, tilt.all).toBe(0);

  const typed = 'kubectl apply -f labs/05-scale-it/hpa.yaml && ./labs/05-scale-it/load.sh 90';
  await execa('sh', ['-c', typed], { env: await user.json('env'), cwd: packagePath() });
  const lab = user.run(['run', '05', '--timeout', '60'], { all: true });
  const steps = ['metrics', 'app', 'hpa', 'load'];
  // They pass in any order: on kind, the first sample can come after the load.
  const awaited = new Set(steps);
  for await (const line of lab) {
    if (awaited.delete(/^passed +(\w+):/.exec(line)?.[1]) && awaited.size === 0) lab.kill('SIGINT');
  }
  const { all, exitCode, signal } = await lab;
  expect((await user.json('progress')).labs[0].steps, `${all}\nIt ended with ${signal ?? exitCode}`).toEqual(
    expect.arrayContaining(steps),
  );
}, 420_000);

test.each(['kind-work', 'scalelab'])("the Tiltfile refuses someone else's cluster called %s", async (name) => {
  const user = newUser();
  await user.run(['tilt', 'version']);
  const KUBECONFIG = user.write(
    'kubeconfig',
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name, cluster: { server: 'https://127.0.0.1:1' } }],
      contexts: [{ name, context: { cluster: name } }],
      'current-context': name,
    }),
  );
  const env = {
    KUBECONFIG,
    SCALELAB_HOME: user.home,
    TILT_DEV_DIR: user.dir,
    TILT_DISABLE_ANALYTICS: '1',
    TILT_CLOUD_ADDRESS: '127.0.0.1:1',
  };
  const result = await execa(toolPath('tilt'), ['alpha', 'tiltfile-result'], {
    cwd: packagePath(),
    env,
    reject: false,
    all: true,
  });
  expect(result.exitCode).not.toBe(0);
  expect(result.all).toMatch(/not (point at )?a scalelab cluster/);
});
