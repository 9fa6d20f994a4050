import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeEnv } from '../../clusters/home-env.ts';
import { pointedCluster } from '../../clusters/pointed.ts';
import { findLab } from '../../course/course.ts';
import { activityReporter, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';
import { runInForeground } from '../../support/foreground.ts';
import { homeDir, packagePath } from '../../support/paths.ts';
import { ensureTools } from '../../tools/install.ts';
import { ready } from './cluster.ts';

export async function tilt(): Promise<number> {
  // Tilt needs its arguments exactly as typed, `--` included.
  const args = process.argv.slice(process.argv.indexOf('tilt', 2) + 1);
  const tools = await ensureTools(['tilt'], activityReporter());
  if (['up', 'ci'].includes(args[0] ?? '')) await ready({});
  const env = {
    ...homeEnv(homeDir()),
    TILT_DEV_DIR: join(homeDir(), 'tilt'),
    TILT_DISABLE_ANALYTICS: '1',
    // Tilt calls its cloud even with analytics off.
    TILT_CLOUD_ADDRESS: '127.0.0.1:1',
  };
  const cwd = existsSync('Tiltfile') ? process.cwd() : packagePath();
  return runInForeground(tools.tilt, args, { cwd, env }, 'Delete the tools from the cache and try again.');
}

/** Tells the Tiltfile what a lab needs, and readies its namespace. It refuses any cluster that scalelab did not create. */
export async function tiltPlan(reference: string): Promise<ExitCode> {
  const lab = findLab(reference);
  if (pointedCluster().isShared)
    throw new UsageError('Tilt deploys only to a cluster of your own. Leave the shared one with: scalelab down');
  if (!lab.needsCluster) throw new UsageError(`${lab.id} needs no cluster. Open it with: scalelab run ${reference}`);
  await ready({ namespace: lab.namespace });
  const present = (file: string): string => (existsSync(join(lab.dir, file)) ? join(lab.dir, file) : '');
  // A lab with set-ups deploys its own apps, each at its step.
  const app = lab.steps.some((step) => step.setup) ? '' : present('app.yaml');
  sayJson({ dir: lab.dir, namespace: lab.namespace, addons: lab.addons, app, load: app && present('load.sh') });
  return exitCodes.passed;
}
