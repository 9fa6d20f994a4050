import { randomInt } from 'node:crypto';
import type { Explanation } from '../../graders/explain/index.ts';
import { isDone } from '../../graders/verdict.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { homeEnv } from '../clusters/home-env.ts';
import type { ClusterChoice } from '../clusters/lifecycle.ts';
import { ensureNamespace } from '../clusters/namespace.ts';
import { arrange } from '../course/arrange.ts';
import type { Lab } from '../course/lab.ts';
import { readProgress, updateProgress } from '../progress/store.ts';
import { award, totalXp } from '../progress/xp.ts';
import type { Activity } from '../support/activity.ts';
import { messageOf } from '../support/errors.ts';
import { homeDir, workDirIn } from '../support/paths.ts';
import { Attempt, noTiming } from './attempt.ts';
import { debriefOf } from './debrief.ts';
import { latestAttempt, lockLab, openAttempt } from './learner-files.ts';
import { earnings } from './outcome.ts';
import { prepare } from './prepare.ts';
import type { AttemptState, AttemptView, RunOptions } from './state.ts';
import { Story } from './story.ts';
import { explainScaling } from './why.ts';

export interface LearnerOptions extends ClusterChoice {
  namespace?: string;
}

/** An attempt on the learner's own cluster, which earns XP and can be resumed. It starts by itself. */
export class LearnerAttempt implements AttemptView {
  readonly lab: Lab;
  readonly workDir: string;
  readonly broken: Promise<never>;
  state: AttemptState;
  readonly #seed: number;
  readonly #listeners = new Set<() => void>();
  readonly #closing = new AbortController();
  readonly #started: Promise<void>;
  #break: (error: unknown) => void = () => {};
  #release: (() => Promise<void>) | undefined;
  #cluster: Cluster | undefined;
  #attempt: Attempt | undefined;
  #saving: Promise<void> = Promise.resolve();
  #stepsSaved = 0;
  #why: { second: number; subject: unknown; explanation?: Explanation } | undefined;

  constructor(lab: Lab, options: LearnerOptions) {
    const latest = latestAttempt(lab);
    const open = latest?.closed ? undefined : latest;
    const namespace = options.namespace ?? open?.namespace ?? lab.namespace;
    this.#seed = open?.seed ?? randomInt(2 ** 31);
    this.lab = arrange(lab, this.#seed);
    this.workDir = workDirIn(homeDir(), lab);
    this.state = {
      namespace,
      preparing: { label: lab.needsCluster ? 'Looking for a cluster' : 'Opening the lab' },
      steps: new Story(this.lab, { backend: '', namespace, timing: noTiming }).steps,
      resuming: open !== undefined,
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
    return homeEnv(homeDir());
  }

  answer(stepId: string, answer: string): void {
    if (this.state.preparing) void this.#started.then(() => this.#attempt?.answer(stepId, answer));
    else this.#attempt?.answer(stepId, answer);
  }

  explain(): Explanation | undefined {
    const subject = this.#attempt?.story.grading.subject;
    if (!subject || this.state.preparing) return undefined;
    const second = Math.floor(subject.world.now / 1000);
    if (this.#why?.second !== second || this.#why.subject !== subject) {
      this.#why = { second, subject, explanation: explainScaling(subject) };
    }
    return this.#why.explanation;
  }

  async run(command: string, { onOutput, signal }: RunOptions): Promise<number> {
    await this.#started;
    const done = new AbortController();
    const end = AbortSignal.any([done.signal, this.#closing.signal, ...(signal ? [signal] : [])]);
    try {
      // The learner may have deleted the namespace and now be starting over.
      if (this.#cluster) await ensureNamespace(this.#cluster, this.state.namespace, () => {}, end);
      return (await this.#attempt?.run(command, { onOutput, signal: end })) ?? 1;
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
    // Nobody listens to `broken` any more, so a failed save is told here.
    await this.#saving.finally(() => this.#release?.());
  }

  async #start(choice: ClusterChoice): Promise<void> {
    const { lab } = this;
    const home = homeDir();
    const place = { namespace: this.state.namespace, seed: this.#seed };
    const { signal } = this.#closing;
    const report = (preparing: Activity): void => this.#update({ preparing });
    this.#release = await lockLab(lab, signal);
    if (lab.needsCluster) {
      const { bringUp } = await import('../clusters/lifecycle.ts');
      this.#cluster = await bringUp(home, {
        ...choice,
        report,
        signal,
        onChosen: (backend) => this.#update({ backend }),
      });
    }
    const cluster = this.#cluster;
    await prepare({ lab, home, cluster, namespace: place.namespace, withAnswers: false, report, signal });
    const { recording, resumed, notice } = await openAttempt(lab, cluster, place);
    const attempt = new Attempt({ ...place, lab, home, cluster, recording }).on('error', this.#break);
    this.#attempt = attempt;
    await attempt.start({ resume: true });
    attempt.on('change', () => this.#show(attempt.story));
    this.state = { ...this.state, backend: attempt.backend, notice };
    this.#show(attempt.story);
    // Only once that is saved does the state say whether the lab is finished.
    await this.#saving;
    this.#update({ resuming: false, resumed });
  }

  #show(story: Story): void {
    const { lab, steps, vitals, window, isFinished, grading } = story;
    const preparing = grading.setupDue && { label: 'Setting the step up' };
    const secondsLeft = lab.timed ? lab.minutes * 60 - story.seconds : undefined;
    this.#update({ steps, vitals, window, preparing, secondsLeft });
    const done = steps.filter(({ verdict }) => isDone(verdict));
    if (done.length === this.#stepsSaved) return;
    this.#stepsSaved = done.length;
    const debrief = isFinished && lab.needsCluster ? debriefOf(story) : undefined;
    this.#saving = this.#saving
      .then(() => updateProgress((progress) => award(progress, ...earnings(lab, steps))))
      .then((progress) => this.#update({ totalXp: totalXp(progress), finished: isFinished, debrief }));
    this.#saving.catch(this.#break);
  }

  #update(changes: Partial<AttemptState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
