import { chmod, mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { EnvironmentError } from '../../support/errors.ts';
import { packagePath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { files, logFile } from './layout.ts';
import type { Outcome, Plan } from './plan.ts';
import { killGroup, processTitle } from './processes.ts';

const patienceSeconds = 120;

/** Starts the host in `dir`. Resolves to the API server's port once the cluster is ready. */
export async function launchHost(dir: string, plan: Plan, signal?: AbortSignal): Promise<number> {
  // The folder's mode is all that guards the sockets in it.
  await chmod(dir, 0o700);
  await mkdir(join(dir, files.logs), { recursive: true });
  const log = await open(join(dir, logFile('host')), 'a', 0o600);
  const host = execa(process.execPath, [packagePath('dist', 'embedded-host.js'), JSON.stringify(plan)], {
    argv0: processTitle(plan.id, 'host'),
    cwd: dir,
    extendEnv: false,
    detached: true,
    // The types allow only small descriptors.
    stdio: ['ignore', log.fd as 1, log.fd as 2],
    ipc: true,
    buffer: false,
    reject: false,
  });
  // Slow to load and needed next, so it loads while the cluster starts.
  void import('../../kube/client.ts');
  const timeout = AbortSignal.timeout(patienceSeconds * 1000);
  const stop = (): void => void (host.pid && host.connected && killGroup(host.pid));
  for (const each of [signal, timeout]) each?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  const outcome = (await host.getOneMessage().catch(() => ({ failure: 'Its host process ended.' }))) as Outcome;
  for (const each of [signal, timeout]) each?.removeEventListener('abort', stop);
  await log.close();

  if ('port' in outcome) {
    // The channel stays open: its closing is how a disposable cluster learns that this process has gone.
    host.unref();
    host.channel?.unref();
    return outcome.port;
  }
  await host;
  signal?.throwIfAborted();
  const cause = timeout.aborted ? `It was not ready after ${patienceSeconds} s.` : printable(outcome.failure);
  throw new EnvironmentError(
    `The embedded cluster did not start. ${cause}\nIts logs are in ${join(dir, files.logs)}. Run "scalelab down", then try again.`,
  );
}
