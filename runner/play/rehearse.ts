import { once, setMaxListeners } from 'node:events';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Attempt } from '../attempt/attempt.ts';
import { prepare } from '../attempt/prepare.ts';
import type { Pace, Share } from '../clusters/backend.ts';
import type { BackendName } from '../clusters/backends.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { bringUp } from '../clusters/lifecycle.ts';
import { clusterDirOf } from '../clusters/record.ts';
import { arrange } from '../course/arrange.ts';
import { withGraderModules } from '../course/grader-module.ts';
import type { Lab } from '../course/lab.ts';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import { Rehearsal } from './rehearsal.ts';
import { createScratchHome, removeScratchHome } from './scratch.ts';

export interface RehearsalOptions {
  backend: BackendName;
  pace: Pace;
  share?: Share;
  namespace?: string;
  /** The order of shuffled steps. */
  seed?: number;
  /** Counted from the moment that the cluster is up. */
  timeoutSeconds: number;
  /** Where to write the recording. Otherwise it goes with the cluster. */
  record?: string;
  report: ReportActivity;
  signal: AbortSignal;
}

export const rehearsalDefaults = { backend: 'embedded', pace: 'fast', timeoutSeconds: 900 } as const;

/** Starting takes every core, and would starve the load of the rehearsals beside it. */
const oneAtATime = pLimit(1);

/**
 * Gives `play` a new cluster with the lab's first set-up done, and removes it afterwards.
 * If the attempt or `play` throws, `recover` has its say while the cluster is still there.
 */
export async function rehearse<T>(
  source: Lab,
  options: RehearsalOptions,
  play: (rehearsal: Rehearsal) => Promise<T>,
  recover: (error: unknown, rehearsal: Rehearsal) => Promise<T> = (error) => Promise.reject(error),
): Promise<T> {
  const { namespace = source.namespace, seed = 1 } = options;
  const lab = arrange(await withGraderModules(source), seed);
  const home = await createScratchHome();
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, options.signal]);
  setMaxListeners(0, signal);
  let timer: NodeJS.Timeout | undefined;
  try {
    const cluster = lab.needsCluster ? await startCluster(home, options) : undefined;
    await prepare({ lab, home, cluster, namespace, withAnswers: true, report: options.report, signal });
    signal.throwIfAborted();
    timer = setTimeout(() => over.abort(), options.timeoutSeconds * 1000);
    const recording = options.record ?? join(home, 'recording.jsonl');
    const attempt = new Attempt({ lab, seed, home, cluster, namespace, recording });
    signal.addEventListener('abort', () => attempt.stop());
    const broken = once(attempt, 'error').then(([error]) => Promise.reject(error));
    const rehearsal = new Rehearsal(attempt, signal);
    const played = attempt
      .start()
      .then(() => rehearsal.setUp())
      .then(() => play(rehearsal));
    return await Promise.race([broken, played]).catch((error) => recover(error, rehearsal));
  } finally {
    clearTimeout(timer);
    over.abort();
    await removeScratchHome(home);
  }
}

function startCluster(home: string, { backend, pace, share, report, signal }: RehearsalOptions): Promise<Cluster> {
  return oneAtATime(() => {
    signal.throwIfAborted();
    return bringUp(home, { backend, pace, share, report, signal, disposable: true });
  }).catch((error) => withKeptLogs(error, clusterDirOf(home)));
}

/** A back end's error points into its folder, which is about to go. */
async function withKeptLogs(error: unknown, clusterDir: string): Promise<never> {
  const logs = join(clusterDir, 'logs');
  if (!(error instanceof EnvironmentError) || !error.message.includes(logs)) throw error;
  const kept = join(homeDir(), 'failures', `start-${Date.now()}`);
  await cp(logs, kept, { recursive: true });
  throw new EnvironmentError(error.message.replaceAll(logs, kept), { cause: error });
}
