import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { EnvironmentError } from '../../support/errors.ts';
import type { HostState } from './state.ts';

const patienceMs = 10_000;

/**
 * A process's first argument, which tells it from a stranger that has come by the same id.
 * Kubernetes programs take their field manager's name from the part after the slash.
 */
export const processTitle = (clusterId: string, program: string): string => `scalelab-${clusterId}/${program}`;

export async function belongsTo(clusterId: string, pid: number): Promise<boolean> {
  // Small Linux systems have no ps, and macOS has no /proc.
  const command =
    process.platform === 'linux'
      ? await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')
      : (await execa('/bin/ps', ['-ww', '-o', 'args=', '-p', String(pid)], { reject: false })).stdout;
  return command.startsWith(processTitle(clusterId, ''));
}

/** Kills whatever is left of a cluster, and waits until it has gone. */
export async function endProcesses(clusterId: string, state: HostState): Promise<void> {
  const pids = [state.pid, ...Object.values(state.children)].filter((pid) => pid !== undefined);
  const ours = await filterAsync(pids, (pid) => belongsTo(clusterId, pid));
  // The id of a process group cannot be reused while one of its members lives.
  if (ours.length > 0) killGroup(state.pid);

  const giveUpAt = performance.now() + patienceMs;
  const lingers = async (pid: number): Promise<boolean> => (await belongsTo(clusterId, pid)) || hasThreads(pid);
  while ((await filterAsync(ours, lingers)).length > 0) {
    if (performance.now() > giveUpAt) {
      throw new EnvironmentError(`The cluster's processes did not end. Run: kill -KILL -- -${state.pid}`);
    }
    await sleep(20);
  }
}

/** On Linux a killed process loses its title at once, and its ports and locks only with its last thread. */
async function hasThreads(pid: number): Promise<boolean> {
  return (await readdir(`/proc/${pid}/task`).catch(() => [])).length > 1;
}

async function filterAsync(pids: number[], test: (pid: number) => Promise<boolean>): Promise<number[]> {
  const results = await Promise.all(pids.map(test));
  return pids.filter((_, index) => results[index]);
}

export function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // It has ended by itself in the meantime.
  }
}
