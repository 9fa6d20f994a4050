import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { answers, readAccess } from './access.ts';
import {
  adminConfig,
  apiServerFlags,
  controllerManagerFlags,
  egressConfig,
  etcdFlags,
  schedulerFlags,
} from './flags.ts';
import { files } from './layout.ts';
import type { Plan } from './plan.ts';
import { readState } from './state.ts';
import { ComponentExit, Supervisor } from './supervisor.ts';

const portAttempts = 5;
const pollMs = 50;

/** Brings up the cluster in the current folder. Heavy modules load while the servers start. Resolves to the port. */
export async function boot(plan: Plan): Promise<number> {
  const lastPort = (await readState('.'))?.port;
  const supervisor = new Supervisor(plan, lastPort);
  if (!existsSync(files.keys)) await (await import('./credentials.ts')).issueCredentials();
  supervisor.run('etcd', etcdFlags(plan));
  await writeFile(files.egressConfig, JSON.stringify(egressConfig));

  const [port, { startAgent }] = await Promise.all([startApiServer(supervisor, lastPort), import('./agent/agent.ts')]);
  await writeFile(files.adminConfig, JSON.stringify(adminConfig(port)));
  supervisor.run('kube-controller-manager', controllerManagerFlags(plan));
  supervisor.run('kube-scheduler', schedulerFlags());
  await startAgent(await readFile(files.adminConfig, 'utf8'), plan.pace);
  // The controller manager makes this account, so it is at work.
  await untilServed(supervisor, port, '/api/v1/namespaces/default/serviceaccounts/default');
  supervisor.declareReady(port);
  return port;
}

export async function startApiServer(supervisor: Supervisor, preferredPort?: number, attempt = 1): Promise<number> {
  const port = await getPort({ host: '127.0.0.1', port: preferredPort });
  supervisor.run('kube-apiserver', apiServerFlags(port));
  try {
    await untilServed(supervisor, port, '/readyz');
    return port;
  } catch (error) {
    // Another program can take the port between our look and the server's bind.
    const portWasTaken =
      error instanceof ComponentExit &&
      error.component === 'kube-apiserver' &&
      error.message.includes('address already in use');
    if (!portWasTaken || attempt === portAttempts) throw error;
    return startApiServer(supervisor, undefined, attempt + 1);
  }
}

async function untilServed(supervisor: Supervisor, port: number, path: string): Promise<void> {
  const access = await readAccess('.', port);
  while (!(await answers(access, path, AbortSignal.timeout(5000)))) {
    supervisor.check();
    await sleep(pollMs);
  }
}
