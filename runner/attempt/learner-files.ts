import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { noBackend } from '../../graders/recording/entries.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { clearNamespace } from '../clusters/namespace.ts';
import { clusterDirOf, readRecord } from '../clusters/record.ts';
import { courseDirs } from '../course/folders.ts';
import type { Lab } from '../course/lab.ts';
import { loadLab } from '../course/load-lab.ts';
import { summarize } from '../course/summary.ts';
import { type AttemptRecord, labProgress, readProgress, updateProgress } from '../progress/store.ts';
import { UsageError } from '../support/errors.ts';
import { acquireLock } from '../support/lock.ts';
import { homeDir, workDirIn } from '../support/paths.ts';

const workDirOf = (lab: { key: string }): string => workDirIn(homeDir(), lab);

/** One process at a time has a lab open, because it appends to the attempt's recording. */
export function lockLab(lab: Lab, signal?: AbortSignal): Promise<() => Promise<void>> {
  const busy = `${lab.id} is open in another scalelab. Quit that one first; for a second terminal, use: scalelab shell`;
  return acquireLock(workDirOf(lab), { busy, signal });
}

export const latestAttempt = (lab: Lab): AttemptRecord | undefined => readProgress().labs[lab.key]?.attempts.at(-1);

/** Where the learner is: the lab that was started last, or else the course's first that needs a cluster. */
export function currentPlace(): { namespace: string; workDir?: string } {
  const open = Object.entries(readProgress().labs).flatMap(([key, { attempts }]) =>
    attempts.filter(({ closed, clusterId }) => clusterId && !closed).map((attempt) => ({ key, ...attempt })),
  );
  const latest = open.sort((a, b) => a.startedAt.localeCompare(b.startedAt)).at(-1);
  if (latest) return { namespace: latest.namespace, workDir: workDirOf(latest) };
  const first = courseDirs().find((dir) => summarize(dir)?.needsCluster);
  return { namespace: first ? loadLab(first).namespace : 'default' };
}

/** The attempt to carry on, or a new one. Evidence belongs to one cluster, so another cluster means another attempt. */
export async function openAttempt(
  lab: Lab,
  cluster: Cluster | undefined,
  { namespace, seed }: { namespace: string; seed: number },
): Promise<{ recording: string; resumed?: boolean; notice?: string }> {
  const record = cluster?.record ?? { id: '', backend: noBackend };
  const latest = latestAttempt(lab);
  const isOpen = latest !== undefined && !latest.closed;
  if (isOpen && latest.clusterId === record.id && existsSync(join(homeDir(), latest.recording))) {
    if (latest.namespace === namespace) {
      return { recording: join(homeDir(), latest.recording), resumed: true, notice: 'Resumed where you left off.' };
    }
    const next = `Leave out --namespace to resume it, or start again with: scalelab reset ${lab.id}`;
    throw new UsageError(`${lab.id} is under way in the namespace ${latest.namespace}. ${next}`);
  }
  const startedAt = new Date().toISOString();
  const recording = `recordings/${lab.id}-${startedAt.replace(/[-:.]/g, '')}.jsonl`;
  await updateProgress((progress) => {
    const { attempts } = labProgress(progress, lab.key);
    for (const attempt of attempts) attempt.closed = true;
    attempts.push({ recording, startedAt, backend: record.backend, namespace, clusterId: record.id, seed });
  });
  const notice = isOpen ? 'This is a new cluster, so the steps start again. You keep your XP.' : undefined;
  return { recording: join(homeDir(), recording), notice };
}

/** Makes the next run start from the first step, with fresh files and an empty namespace. XP and recordings stay. */
export async function resetLab(lab: Lab): Promise<void> {
  const release = await lockLab(lab);
  try {
    const latest = latestAttempt(lab);
    const dir = clusterDirOf(homeDir());
    if (latest && latest.clusterId === readRecord(dir)?.id) await clearNamespace(dir, latest.namespace);
    await rm(workDirOf(lab), { recursive: true, force: true });
    await updateProgress((progress) => {
      for (const attempt of progress.labs[lab.key]?.attempts ?? []) attempt.closed = true;
    });
  } finally {
    await release();
  }
}
