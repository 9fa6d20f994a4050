import { once, setMaxListeners } from 'node:events';
import { copyFile, cp, mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Verdict } from '../../graders/verdict.ts';
import { Attempt } from '../attempt/attempt.ts';
import type { StepState } from '../attempt/state.ts';
import type { Pace } from '../clusters/backend.ts';
import type { BackendName } from '../clusters/backends.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { bringUp } from '../clusters/lifecycle.ts';
import { ensureNamespace } from '../clusters/namespace.ts';
import { clusterDirOf } from '../clusters/record.ts';
import type { Lab } from '../course/lab.ts';
import { fillWorkingCopy } from '../course/working-copy.ts';
import type { ReportActivity } from '../support/activity.ts';
import { EnvironmentError } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import { runSnippet, type SnippetOptions } from '../support/snippet.ts';
import { createScratchHome, removeScratchHome } from './scratch.ts';

export interface RehearsalOptions {
  backend: BackendName;
  pace: Pace;
  namespace?: string;
  /** Counted from the moment that the cluster is up. */
  timeoutSeconds: number;
  /** Where to write the recording. Otherwise it goes with the cluster. */
  record?: string;
  report: ReportActivity;
  signal: AbortSignal;
}

/** Starting takes every core, and would starve the load of the rehearsals beside it. */
const oneAtATime = pLimit(1);
/** One change takes a moment to cause the next, as when an APIService is created and then routed to. */
const stillnessMs = 1000;

/** A lab played by scripts, on a cluster and in a home of its own. */
export class Rehearsal {
  readonly attempt: Attempt;
  /** Aborts on a timeout, a signal or a broken recording, and when the rehearsal is over. */
  readonly signal: AbortSignal;
  readonly #cluster: Cluster;
  readonly #workDir: string;

  constructor(attempt: Attempt, cluster: Cluster, workDir: string, signal: AbortSignal) {
    this.attempt = attempt;
    this.#cluster = cluster;
    this.#workDir = workDir;
    this.signal = signal;
  }

  run(code: string, options: Pick<SnippetOptions, 'onOutput' | 'name'> & { signal?: AbortSignal }): Promise<number> {
    const signal = AbortSignal.any([this.signal, options.signal ?? this.signal]);
    return runSnippet(code, { ...options, signal, cwd: this.#workDir, env: this.#cluster.env() });
  }

  verdictOf(id: string): Verdict | undefined {
    return this.attempt.steps.find(({ step }) => step.id === id)?.verdict;
  }

  /** Grades on until the chosen steps have passed, or nothing about them can change without the learner. */
  async settle(isChosen: (state: StepState) => boolean = () => true): Promise<void> {
    const open = (): StepState[] =>
      this.attempt.steps.filter((state) => isChosen(state) && state.verdict.status !== 'passed');
    let stillSince: number | undefined;
    while (open().length > 0 && !this.signal.aborted) {
      if (open().some(({ verdict }) => verdict.moving)) stillSince = undefined;
      else if (stillSince !== undefined && performance.now() - stillSince >= stillnessMs) return;
      else {
        await this.attempt.catchUp();
        stillSince ??= performance.now();
        await sleep(50);
        continue;
      }
      await once(this.attempt, 'change', { signal: this.signal }).catch(() => {});
    }
  }

  /** Copies the recording and the cluster's logs to a folder that outlives the rehearsal, and returns it. */
  async keepEvidence(): Promise<string> {
    const root = join(homeDir(), 'failures');
    await mkdir(root, { recursive: true });
    const dir = await mkdtemp(join(root, `${this.attempt.place.lab.id}-`));
    await copyFile(this.attempt.place.recording, join(dir, 'recording.jsonl'));
    await cp(join(this.#cluster.dir, 'logs'), join(dir, 'logs'), { recursive: true });
    return dir;
  }
}

export async function rehearse<T>(
  lab: Lab,
  options: RehearsalOptions,
  play: (rehearsal: Rehearsal) => Promise<T>,
): Promise<T> {
  const { backend, pace, namespace = lab.namespace, report } = options;
  const home = await createScratchHome();
  const over = new AbortController();
  let attempt: Attempt | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    const cluster = await oneAtATime(async () => {
      options.signal.throwIfAborted();
      return bringUp(home, { backend, pace, report, disposable: true, signal: options.signal });
    }).catch((error) => withKeptLogs(error, clusterDirOf(home)));
    timer = setTimeout(() => over.abort(), options.timeoutSeconds * 1000);
    const signal = AbortSignal.any([over.signal, options.signal]);
    setMaxListeners(0, signal);
    const workDir = join(home, 'labs', lab.id);
    fillWorkingCopy(lab, workDir, { withAnswers: true, fast: pace === 'fast' });
    await Promise.all([cluster.pointAt(namespace), ensureNamespace(cluster, namespace, report, options.signal)]);
    attempt = new Attempt({ lab, cluster, namespace, recording: options.record ?? join(home, 'recording.jsonl') });
    const broken = once(attempt, 'error').then(([error]) => Promise.reject(error));
    const rehearsal = new Rehearsal(attempt, cluster, workDir, signal);
    return await Promise.race([broken, attempt.start().then(() => play(rehearsal))]);
  } finally {
    clearTimeout(timer);
    over.abort();
    attempt?.stop();
    await removeScratchHome(home);
  }
}

/** A back end's error points into its folder, which is about to go. */
async function withKeptLogs(error: unknown, clusterDir: string): Promise<never> {
  const logs = join(clusterDir, 'logs');
  if (!(error instanceof EnvironmentError) || !error.message.includes(logs)) throw error;
  const kept = join(homeDir(), 'failures', `start-${Date.now()}`);
  await cp(logs, kept, { recursive: true });
  throw new EnvironmentError(error.message.replaceAll(logs, kept), { cause: error });
}
