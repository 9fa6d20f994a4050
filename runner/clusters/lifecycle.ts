import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError, UsageError } from '../support/errors.ts';
import { withLock } from '../support/lock.ts';
import { ensureTools } from '../tools/install.ts';
import type { Pace } from './backend.ts';
import { type BackendName, loadBackend, preferredBackend } from './backends.ts';
import { Cluster } from './cluster.ts';
import { type ClusterRecord, clusterDirOf, readRecord, writeRecord } from './record.ts';

export interface ClusterChoice {
  backend?: BackendName;
  pace?: Pace;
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
  const dir = clusterDirOf(home);
  const { report, signal, disposable = false } = options;
  return withLock(dir, { ...lockOptions, signal }, async () => {
    const known = readRecord(dir);
    if (known && differs(known, options)) {
      if (known.access) {
        const has = `A cluster exists already, on the ${known.backend} back end at the ${known.pace} pace`;
        throw new UsageError(`${has}. Leave out --backend and --pace to use it, or remove it with: scalelab down`);
      }
      await remove(dir, known);
    }
    const record = readRecord(dir) ?? (await newRecord(options));
    options.onChosen?.(record.backend);
    const backend = await loadBackend(record.backend);
    const obstacle = await backend.obstacle();
    if (obstacle) throw new EnvironmentError(obstacle);
    await mkdir(dir, { recursive: true, mode: 0o700 });
    await writeRecord(dir, record);
    const access = await backend.start({ dir, id: record.id, pace: record.pace, disposable, report, signal });
    await ensureTools(['kubectl'], report, signal);
    await writeRecord(dir, { ...record, access });
    return new Cluster(dir, record, access, backend.timing(record.pace));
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

const differs = (record: ClusterRecord, { backend = record.backend, pace = record.pace }: ClusterChoice): boolean =>
  backend !== record.backend || pace !== record.pace;

async function newRecord({ backend, pace = 'real' }: ClusterChoice): Promise<ClusterRecord> {
  return { format: 1, id: randomBytes(4).toString('hex'), backend: backend ?? (await preferredBackend()), pace };
}

async function remove(dir: string, record: ClusterRecord | undefined): Promise<void> {
  if (record) await (await loadBackend(record.backend)).remove({ dir, id: record.id });
  await rm(dir, { recursive: true, force: true });
}
