import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { milli } from '../../../../graders/quantity.ts';
import type { HostVariables, MessageToHost } from '../../../../workload/host.ts';
import { packagePath } from '../../../support/paths.ts';
import { files } from '../layout.ts';
import type { LaunchRequest, Program, Usage } from './program.ts';

// V8's memory reducer wakes an idle process for a burst of CPU, which an HPA would take for load.
const nodeArgs = ['--no-memory-reducer', packagePath('dist', 'workload.mjs')];

/** Runs our workload as a process. Of the container's spec, only the arguments and the CPU limit reach it. */
export function runWorkload({ spec, namespace, podName, socket, log }: LaunchRequest): Program {
  const limit = spec.resources?.limits?.cpu;
  const env = {
    SCALELAB_SOCKET: socket,
    SCALELAB_ROUTER: files.router,
    SCALELAB_NAMESPACE: namespace,
    SCALELAB_POD: podName,
    ...(limit && { SCALELAB_CPU_LIMIT: String(milli(limit)) }),
  } satisfies HostVariables;
  const child = execa(process.execPath, [...nodeArgs, ...(spec.args ?? [])], {
    env,
    extendEnv: false,
    stdin: 'ignore',
    ipc: true,
    serialization: 'json',
    buffer: false,
    reject: false,
    cleanup: false,
    forceKillAfterDelay: false,
  });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', (line) => log.append(line));

  let port: number | undefined;
  const askers: ((usage: Usage) => void)[] = [];
  child.on('message', (message: MessageToHost) => {
    if ('listening' in message) port = message.listening;
    else askers.shift()?.(message);
  });
  const usage = (): Promise<Usage> =>
    new Promise((resolve) => {
      askers.push(resolve);
      if (child.connected) child.send('usage', () => {});
    });

  return {
    running: usage(),
    exited: child.then(({ exitCode, signal }) => exitCode ?? 128 + (signal ? constants.signals[signal] : 0)),
    port: () => port,
    usage,
    kill: (signal) => void (child.pid && child.kill(signal)),
  };
}
