import { setTimeout as sleep } from 'node:timers/promises';
import { isWindows, needsWsl } from '../../support/windows.ts';
import { ensureTools } from '../../tools/install.ts';
import type { Access, Backend, ClusterPlace, StartRequest } from '../backend.ts';
import { answers, readAccess } from './access.ts';
import { launchHost } from './launch.ts';
import { timings } from './pace.ts';
import { components } from './plan.ts';
import { belongsTo, endProcesses } from './processes.ts';
import { readState } from './state.ts';

const platforms = ['linux-x64', 'linux-arm64', 'darwin-arm64'];
/** Long enough for the host to restart an API server that has just died. */
const recoveryMs = 20_000;

/** The real control plane as the user's own processes, with our node agent in place of a kubelet. */
export const embedded: Backend = { obstacle, start, remove, timing: (pace) => timings[pace] };

async function obstacle(): Promise<string | undefined> {
  if (isWindows()) return needsWsl('Clusters');
  const platform = `${process.platform}-${process.arch}`;
  if (platforms.includes(platform)) return undefined;
  return `The embedded cluster runs on Linux and on Apple silicon, not on ${platform}. Start Docker and use --backend kind.`;
}

async function start(request: StartRequest): Promise<Access> {
  const { dir, id, pace, disposable, ownerPid, report, signal } = request;
  const running = await findRunning(request);
  if (running) return running;
  const tools = await ensureTools([...components], report, signal);
  report({ label: 'Starting the embedded cluster' });
  await remove(request);
  return readAccess(dir, await launchHost(dir, { id, pace, disposable, ownerPid, tools }, signal));
}

async function findRunning({ dir, id, signal }: StartRequest): Promise<Access | undefined> {
  const state = await readState(dir);
  if (!state?.ready || !state.port) return undefined;
  const patience = AbortSignal.timeout(recoveryMs);
  const either = AbortSignal.any(signal ? [patience, signal] : [patience]);
  while (!patience.aborted && (await belongsTo(id, state.pid))) {
    const access = await readAccess(dir, state.port);
    if (await answers(access, '/readyz', either)) return access;
    await sleep(100);
    signal?.throwIfAborted();
  }
  return undefined;
}

async function remove({ dir, id }: ClusterPlace): Promise<void> {
  const state = await readState(dir);
  if (state) await endProcesses(id, state);
}
