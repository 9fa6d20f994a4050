import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseAllDocuments } from 'yaml';
import { homeEnv } from '../../runner/clusters/home-env.ts';
import { findLab } from '../../runner/course/course.ts';
import { KubeClient } from '../../runner/kube/client.ts';
import { kubectlIn, until } from './cycle.ts';
import { upWithLab } from './ours.ts';
import { program, type Scenario, scalelab, stopwatch } from './scenario.ts';
import { Terminal } from './terminal.ts';
import { cpuSecondsOf, hasProc } from './usage.ts';

const { namespace } = findLab('05');
const services = `/api/v1/namespaces/${namespace}/services`;
const deployments = `/apis/apps/v1/namespaces/${namespace}/deployments`;
const hpas = `/apis/autoscaling/v2/namespaces/${namespace}/horizontalpodautoscalers`;
/** Most of the 30 s window, in which the TUI has a chart and a clock to keep. */
const waitingMs = 25_000;
const pauseMs = 2000;

const objectsIn = async (file: string): Promise<object[]> =>
  parseAllDocuments(await readFile(file, 'utf8')).map((document) => document.toJS());

async function cpuPercentWhileWaiting(pid: number, signal: AbortSignal): Promise<number> {
  const [before, elapsed] = [await cpuSecondsOf(pid), stopwatch()];
  await sleep(waitingMs, undefined, { signal });
  return (100 * ((await cpuSecondsOf(pid)) - before)) / elapsed();
}

/** Plays lab 05 beside the TUI. Three of its steps are decided by a single request, and those are timed. */
export const tui: Scenario = async (home, signal) => {
  const [dir, env] = [await upWithLab(home, signal), homeEnv(home)];
  const kubectl = kubectlIn(dir, env, signal);
  const client = new KubeClient(await readFile(env.KUBECONFIG ?? '', 'utf8'));
  const [deployment = {}, service = {}] = await objectsIn(join(dir, 'app.yaml'));
  const [hpa = {}] = await objectsIn(join(dir, 'hpa.yaml'));
  const load = (length: string): Promise<unknown> => scalelab(home, ['load', '--url=http://hello', length], signal);
  const terminal = new Terminal(home, [process.execPath, program, 'run', '05'], signal);
  const verdictMs: number[] = [];

  // The clock starts before the request is sent, so the API server's own time counts against the TUI.
  async function decide(step: string, request: () => Promise<unknown>): Promise<void> {
    await sleep(pauseMs, undefined, { signal });
    if (terminal.hasShown(`✓ ${step}`)) throw new Error(`The step ${step} passed before its deciding request.`);
    const elapsed = stopwatch();
    await Promise.all([request(), terminal.shows(`✓ ${step}`).then(() => verdictMs.push(elapsed() * 1000))]);
  }

  try {
    await terminal.shows('✓ cluster');
    await kubectl('apply', '-f', 'metrics-server.yaml');
    await client.create(deployments, deployment);
    await until(kubectl, 'deployment/hello', '.status.readyReplicas', 1);
    await decide('app', () => client.create(services, service));
    await decide('hpa', () => client.create(hpas, hpa));
    await load('300');
    await terminal.shows('✓ bounded');
    await load('stop');
    const cpuPercent = hasProc ? [await cpuPercentWhileWaiting(await terminal.pid(), signal)] : [];
    await terminal.shows('✓ scaled-down');
    await kubectl('delete', 'hpa/hello', 'service/hello');
    await decide('clean-up', () => client.delete(`${deployments}/hello`));
    return { verdictMs, cpuPercent };
  } finally {
    client.close();
    await terminal.close();
  }
};
