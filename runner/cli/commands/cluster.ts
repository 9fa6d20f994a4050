import { existsSync } from 'node:fs';
import type { Cluster } from '../../clusters/cluster.ts';
import { homeEnv } from '../../clusters/home-env.ts';
import { kubeconfigIn } from '../../clusters/kubeconfig.ts';
import { bringUp, takeDown } from '../../clusters/lifecycle.ts';
import { clusterDirOf } from '../../clusters/record.ts';
import { activityReporter, remark, say, sayJson } from '../../plain/output.ts';
import { sweepScratchHomes } from '../../play/scratch.ts';
import { EnvironmentError, type ExitCode, exitCodes } from '../../support/errors.ts';
import { homeDir } from '../../support/paths.ts';
import { openShell } from '../../support/shell.ts';
import { shellWord } from '../../support/shell-word.ts';
import { interruptSignal } from '../interrupt.ts';
import type { ClusterOptions } from '../options.ts';

type Options = ClusterOptions & { json?: boolean };

// Both are slow to load, and most of these commands need neither.
const pointedNamespace = async ({ dir }: Cluster): Promise<string | undefined> =>
  (await import('../../clusters/pointed.ts')).pointedNamespace(dir);
const currentPlace = async (): Promise<{ namespace: string; workDir?: string }> =>
  (await import('../../attempt/learner-files.ts')).currentPlace();

export async function ready(options: Options): Promise<{ cluster: Cluster; namespace: string }> {
  const started = new AbortController();
  const signal = interruptSignal(started.signal);
  const report = activityReporter();
  const cluster = await bringUp(homeDir(), { ...options, report, signal });
  const namespace = options.namespace ?? (await pointedNamespace(cluster)) ?? (await currentPlace()).namespace;
  await cluster.enter(namespace, report, signal);
  cluster.client.close();
  started.abort();
  return { cluster, namespace };
}

export async function up(options: Options): Promise<ExitCode> {
  const { cluster, namespace } = await ready(options);
  const { backend, pace } = cluster.record;
  if (options.json) sayJson({ backend, pace, namespace, kubeconfig: kubeconfigIn(cluster.dir) });
  else
    say(
      `The ${backend} cluster is up, at the ${pace} pace. Use it with: scalelab shell. Remove it with: scalelab down`,
    );
  return exitCodes.passed;
}

export async function down({ json }: Options): Promise<ExitCode> {
  const [backend] = await Promise.all([takeDown(homeDir()), sweepScratchHomes()]);
  if (json) sayJson({ removed: backend ?? null });
  else
    say(
      backend
        ? `${backend === 'existing' ? 'What scalelab created on the' : 'The'} ${backend} cluster is removed. Your XP and recordings stay.`
        : 'There is no cluster to remove.',
    );
  return exitCodes.passed;
}

export async function shell(options: Options): Promise<number> {
  const { cluster, namespace } = await ready(options);
  const { workDir } = await currentPlace();
  remark(
    `kubectl now points at the ${cluster.record.backend} cluster, in the namespace ${namespace}. Leave with: exit`,
  );
  if (workDir) remark(`The lab's files: cd ${shellWord(workDir)}`);
  const exitCode = await openShell({ cwd: process.cwd(), env: homeEnv(homeDir()) });
  remark(`Your ${cluster.record.backend} cluster stays until you remove it with: scalelab down`);
  return exitCode;
}

export function env({ json }: Options): ExitCode {
  const dir = clusterDirOf(homeDir());
  if (!existsSync(kubeconfigIn(dir)))
    throw new EnvironmentError('There is no cluster yet. Start one with: scalelab up');
  const variables = homeEnv(homeDir());
  if (json) sayJson(variables);
  else for (const [name, value] of Object.entries(variables)) say(`export ${name}=${shellWord(value)}`);
  return exitCodes.passed;
}
