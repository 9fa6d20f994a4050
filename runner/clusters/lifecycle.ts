import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError, UsageError } from '../support/errors.ts';
import { withLock } from '../support/lock.ts';
import { refuseOnWindows } from '../support/windows.ts';
import { ensureTools } from '../tools/install.ts';
import type { Pace, Share } from './backend.ts';
import { type BackendName, loadBackend, preferredBackend } from './backends.ts';
import type { Cluster } from './cluster.ts';
import { type ClusterRecord, clusterDirOf, ownerOf, readRecord, writeRecord } from './record.ts';
import { limitReplicas } from './replica-limit.ts';

export interface ClusterChoice {
  backend?: BackendName;
  pace?: Pace;
  share?: Share;
}

export interface UpOptions extends ClusterChoice {
  disposable?: boolean;
  report: ReportActivity;
  onChosen?(backend: BackendName): void;
  signal?: AbortSignal;
}

// Whoever holds the lock may be downloading a node image.
const lockOptions = { busy: 'Another scalelab is starting or removing the cluster. Let it finish.', waitMs: 1_800_000 };

/** A home has one cluster. This creates it, revives it, or finds it running. */
export function bringUp(home: string, options: UpOptions): Promise<Cluster> {
  refuseOnWindows('Clusters');
  const dir = clusterDirOf(home);
  const { report, signal, disposable = false } = options;
  return withLock(dir, { ...lockOptions, signal }, async () => {
    const known = readRecord(dir);
    if (known && differs(known, options)) {
      if (known.access) {
        const has = `A cluster exists already, on the ${known.backend} back end at the ${known.pace} pace`;
        throw new UsageError(
          `${has}. Leave out --backend, --pace and --context to use it, or remove it with: scalelab down`,
        );
      }
      await remove(dir, known);
    }
    const record = readRecord(dir) ?? (await newRecord(home, options));
    // Credentials may have been renewed since the last time.
    record.share = options.share ?? record.share;
    options.onChosen?.(record.backend);
    const backend = await loadBackend(record.backend);
    const obstacle = await backend.obstacle();
    if (obstacle) throw new EnvironmentError(obstacle);
    await mkdir(dir, { recursive: true, mode: 0o700 });
    // Joining a shared cluster leaves nothing to remove if it fails.
    if (!record.share) await writeRecord(dir, record);
    const access = await backend.start({ ...record, dir, disposable, report, signal }).catch(async (error) => {
      if (error instanceof EnvironmentError)
        error.message += await (await import('./doctor/diagnosis.ts')).suspects(record.backend);
      throw error;
    });
    await ensureTools(['kubectl'], report, signal);
    const { Cluster } = await import('./cluster.ts');
    const cluster = new Cluster(dir, record, access, backend.timing(record.pace));
    if (!record.share && !record.access) await limitReplicas(cluster.client);
    await writeRecord(dir, { ...record, access });
    return cluster;
  });
}

/** Resolves to the back end of the cluster that it removed, if there was one. */
export function takeDown(home: string): Promise<BackendName | undefined> {
  const dir = clusterDirOf(home);
  return withLock(dir, lockOptions, async () => {
    const record = readRecord(dir);
    await remove(dir, record);
    return record?.backend;
  });
}

const differs = (
  record: ClusterRecord,
  { backend = record.backend, pace = record.pace, share = record.share }: ClusterChoice,
): boolean =>
  backend !== record.backend ||
  pace !== record.pace ||
  share?.access.server !== record.share?.access.server ||
  share?.namespace !== record.share?.namespace;

async function newRecord(home: string, { backend, pace = 'real' }: UpOptions): Promise<ClusterRecord> {
  return {
    format: 1,
    id: randomBytes(4).toString('hex'),
    backend: backend ?? (await preferredBackend()),
    pace,
    ownerPid: ownerOf(home),
  };
}

async function remove(dir: string, record: ClusterRecord | undefined): Promise<void> {
  const forget = (): Promise<void> => rm(dir, { recursive: true, force: true });
  // A shared cluster that no longer answers must not hold the home for ever.
  if (record?.share) await forget();
  // What a killed run left on a shared cluster may since have become a learner's lab.
  const isAbandonedShare = record?.share && (record.ownerPid ?? process.pid) !== process.pid;
  if (record && !isAbandonedShare) await (await loadBackend(record.backend)).remove({ ...record, dir });
  await forget();
}
