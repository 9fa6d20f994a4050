import { Grading } from '../../graders/grading.ts';
import { type Cluster, clusterEnv } from '../clusters/cluster.ts';
import { bringUp, type ClusterChoice } from '../clusters/lifecycle.ts';
import { ensureNamespace } from '../clusters/namespace.ts';
import { clusterDirOf } from '../clusters/record.ts';
import type { Lab } from '../course/lab.ts';
import { fillWorkingCopy } from '../course/working-copy.ts';
import { readProgress, updateProgress } from '../progress/store.ts';
import { award, totalXp } from '../progress/xp.ts';
import type { Activity } from '../support/activity.ts';
import { messageOf } from '../support/errors.ts';
import { homeDir } from '../support/paths.ts';
import { runSnippet } from '../support/snippet.ts';
import { Attempt, stepStates } from './attempt.ts';
import { latestAttempt, lockLab, openAttempt, workDirOf } from './learner-files.ts';
import type { AttemptState, AttemptView, RunOptions } from './state.ts';

export interface LearnerOptions extends ClusterChoice {
  namespace?: string;
}

/** An attempt on the learner's own cluster, which earns XP and can be resumed. It starts by itself. */
export class LearnerAttempt implements AttemptView {
  readonly lab: Lab;
  readonly workDir: string;
  readonly broken: Promise<never>;
  state: AttemptState;
  readonly #listeners = new Set<() => void>();
  readonly #closing = new AbortController();
  readonly #started: Promise<void>;
  #break: (error: unknown) => void = () => {};
  #release: (() => Promise<void>) | undefined;
  #cluster: Cluster | undefined;
  #attempt: Attempt | undefined;
  #saving: Promise<void> = Promise.resolve();
  #stepsSaved = 0;

  constructor(lab: Lab, options: LearnerOptions) {
    this.lab = lab;
    this.workDir = workDirOf(lab);
    const latest = latestAttempt(lab);
    const namespace = options.namespace ?? (latest && !latest.closed ? latest.namespace : lab.namespace);
    const unstarted = new Grading(lab.steps, { namespace, timing: { sync: 0, metricLag: 0, podStart: 0 } });
    this.state = {
      namespace,
      preparing: { label: 'Looking for a cluster' },
      steps: stepStates(lab, unstarted),
      finished: false,
      vitals: [],
      totalXp: totalXp(readProgress()),
    };
    this.broken = new Promise((_, reject) => {
      this.#break = reject;
    });
    this.broken.catch(() => {});
    this.#started = this.#start(options).catch((error) => {
      if (!this.#closing.signal.aborted) this.#break(error);
    });
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  env(): Record<string, string> {
    return clusterEnv(clusterDirOf(homeDir()));
  }

  async run(command: string, { onOutput, signal }: RunOptions): Promise<number> {
    await this.#started;
    const done = new AbortController();
    const end = AbortSignal.any([done.signal, this.#closing.signal, ...(signal ? [signal] : [])]);
    try {
      // The learner may have deleted the namespace and now be starting over.
      if (this.#cluster) await ensureNamespace(this.#cluster, this.state.namespace, () => {}, end);
      return await runSnippet(command, { cwd: this.workDir, env: this.env(), onOutput, signal: end });
    } catch (error) {
      if (!end.aborted)
        onOutput(`The cluster does not answer (${messageOf(error)}). Bring it back with: scalelab up\n`);
      return 1;
    } finally {
      done.abort();
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#started;
    this.#attempt?.stop();
    this.#cluster?.client.close();
    await this.#saving;
    await this.#release?.();
  }

  async #start(choice: ClusterChoice): Promise<void> {
    const { lab } = this;
    const { namespace } = this.state;
    const { signal } = this.#closing;
    const report = (preparing: Activity): void => this.#update({ preparing });
    this.#release = await lockLab(lab, signal);
    const cluster = await bringUp(homeDir(), {
      ...choice,
      report,
      signal,
      onChosen: (backend) => this.#update({ backend }),
    });
    this.#cluster = cluster;
    const { recording, resumed, notice } = await openAttempt(lab, cluster, namespace);
    await cluster.pointAt(namespace);
    await ensureNamespace(cluster, namespace, report, signal);
    fillWorkingCopy(lab, this.workDir, { withAnswers: false, fast: cluster.record.pace === 'fast' });
    const attempt = new Attempt({ lab, cluster, namespace, recording }).on('error', this.#break);
    this.#attempt = attempt;
    await attempt.start({ resume: true });
    attempt.on('change', () => this.#show(attempt));
    this.state = { ...this.state, preparing: undefined, resumed, notice };
    this.#show(attempt);
  }

  #show(attempt: Attempt): void {
    const { steps, passedIds, vitals, window } = attempt;
    this.#update({ steps, vitals, window });
    if (passedIds.length === this.#stepsSaved) return;
    this.#stepsSaved = passedIds.length;
    this.#saving = this.#saving
      .then(() => updateProgress((progress) => award(progress, this.lab, passedIds)))
      .then((progress) => this.#update({ totalXp: totalXp(progress), finished: passedIds.length === steps.length }))
      .catch(this.#break);
  }

  #update(changes: Partial<AttemptState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
