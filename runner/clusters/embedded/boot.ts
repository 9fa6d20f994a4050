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
/** These two hooks idle for a second, and then make roles and priority classes that only a lab's own objects need. */
const almostReady =
  '/readyz?exclude=poststarthook/rbac/bootstrap-roles&exclude=poststarthook/scheduling/bootstrap-system-priority-classes';

/** Brings up the cluster in the current folder. The agent loads and starts while the API server idles. Resolves to the port. */
export async function boot(plan: Plan): Promise<number> {
  const lastPort = (await readState('.'))?.port;
  const supervisor = new Supervisor(plan, lastPort);
  if (!existsSync(files.keys)) await (await import('./credentials.ts')).issueCredentials();
  supervisor.run('etcd', etcdFlags(plan));
  await writeFile(files.egressConfig, JSON.stringify(egressConfig));

  const port = await startApiServer(supervisor, lastPort);
  await writeFile(files.adminConfig, JSON.stringify(adminConfig(port)));
  supervisor.run('kube-scheduler', schedulerFlags());
  const { startAgent } = await import('./agent/agent.ts');
  await startAgent(await readFile(files.adminConfig, 'utf8'), plan.pace);
  // A controller manager that finds any hook unfinished sleeps for a whole second.
  await untilServed(supervisor, port, '/readyz');
  supervisor.run('kube-controller-manager', controllerManagerFlags(plan));
  // The controller manager makes this account, so it is at work.
  await untilServed(supervisor, port, '/api/v1/namespaces/default/serviceaccounts/default');
  supervisor.declareReady(port);
  return port;
}

/** Resolves to its port once it takes requests. */
export async function startApiServer(supervisor: Supervisor, preferredPort?: number, attempt = 1): Promise<number> {
  const port = await getPort({ host: '127.0.0.1', port: preferredPort });
  supervisor.run('kube-apiserver', apiServerFlags(port));
  try {
    await untilServed(supervisor, port, almostReady);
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
