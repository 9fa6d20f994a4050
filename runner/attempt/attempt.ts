import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { type Entry, type Header, noBackend, recordingFormat } from '../../graders/recording/entries.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { homeEnv } from '../clusters/home-env.ts';
import { isOutside } from '../course/folders.ts';
import type { Lab } from '../course/lab.ts';
import { resumeRecording } from '../recorder/read-recording.ts';
import { Recorder } from '../recorder/recorder.ts';
import { RecordingWriter } from '../recorder/recording-file.ts';
import { workDirIn } from '../support/paths.ts';
import { runSnippet, type SnippetOptions } from '../support/snippet.ts';
import { Inbox } from './inbox.ts';
import { SetUpError } from './set-up-error.ts';
import { Story } from './story.ts';

export interface AttemptPlace {
  /** Already in the seed's order. */
  lab: Lab;
  seed: number;
  home: string;
  /** Absent for a lab that needs none. */
  cluster?: Cluster;
  namespace: string;
  recording: string;
}

export const noTiming = { sync: 0, metricLag: 0, podStart: 0 };

const inboxMs = 200;
const outputKept = 2000;

/** The engine: cluster to recorder to recording to graders. It emits `change` after every entry. */
export class Attempt extends EventEmitter<{ change: []; error: [unknown] }> {
  readonly place: AttemptPlace;
  readonly story: Story;
  readonly #header: Header;
  readonly #stopped = new AbortController();
  #recorder: Recorder | undefined;
  #settingUp: string | undefined;

  constructor(place: AttemptPlace) {
    super();
    const { lab, seed, cluster, namespace } = place;
    this.place = place;
    this.#header = {
      format: recordingFormat,
      lab: lab.id,
      ...(isOutside(lab) && { outside: true }),
      backend: cluster?.record.backend ?? noBackend,
      namespace,
      startedAt: new Date().toISOString(),
      timing: cluster?.timing ?? noTiming,
      seed,
    };
    this.story = new Story(lab, this.#header);
  }

  get backend(): string {
    return this.#header.backend;
  }

  /** With `resume`, an existing recording is graded first and then carried on. */
  async start({ resume = false } = {}): Promise<void> {
    const { cluster, namespace, recording } = this.place;
    const earlier = resume ? await this.#replay() : undefined;
    this.#stopped.signal.throwIfAborted();
    const writer = new RecordingWriter(recording, earlier?.bytes);
    this.#onStop(() => writer.close());
    if (!earlier) writer.write(this.#header);
    const onEntry = (entry: Entry): void =>
      this.#guard(() => {
        writer.write(entry);
        this.story.apply(entry);
        this.#setUpWhatIsDue();
        this.emit('change');
      });
    const { kinds, world } = this.story.grading;
    const recorder = new Recorder({
      client: cluster?.client,
      namespace,
      kinds,
      isShared: world.isShared,
      resumeAt: earlier?.resumeAt,
      onEntry,
    });
    this.#recorder = recorder;
    this.#onStop(() => recorder.stop());
    recorder.start();
    this.#listenForAnswers();
    await recorder.catchUp();
  }

  async catchUp(): Promise<void> {
    await this.#recorder?.catchUp();
  }

  answer(step: string, answer: string): void {
    this.#recorder?.note({ type: 'answer', step, answer });
  }

  /** Runs shell code in the working copy. It and its background jobs end with the attempt at the latest. */
  run(code: string, options: Pick<SnippetOptions, 'onOutput' | 'name'> & { signal?: AbortSignal }): Promise<number> {
    const { home, lab } = this.place;
    const signal = AbortSignal.any([this.#stopped.signal, ...(options.signal ? [options.signal] : [])]);
    return runSnippet(code, {
      ...options,
      signal,
      cwd: workDirIn(home, lab),
      env: { ...homeEnv(home), SCALELAB_BACKEND: this.backend },
    });
  }

  stop(): void {
    this.#stopped.abort();
  }

  #onStop(cleanUp: () => void): void {
    this.#stopped.signal.addEventListener('abort', cleanUp);
  }

  #guard(work: () => void): void {
    try {
      if (!this.#stopped.signal.aborted) work();
    } catch (error) {
      this.#break(error);
    }
  }

  #break(error: unknown): void {
    if (this.#stopped.signal.aborted) return;
    this.stop();
    this.emit('error', error);
  }

  #listenForAnswers(): void {
    const { home, lab } = this.place;
    if (!lab.steps.some((step) => step.question)) return;
    const inbox = new Inbox(home, lab.key);
    inbox.empty();
    const timer = setInterval(
      () => this.#guard(() => inbox.collect((step, answer) => this.answer(step, answer))),
      inboxMs,
    );
    this.#onStop(() => clearInterval(timer));
  }

  /** A set-up that a quit interrupts left no entry, so it runs again on resume. */
  #setUpWhatIsDue(): void {
    const step = this.story.grading.setupDue;
    if (!step || this.#settingUp === step.id) return;
    this.#settingUp = step.id;
    let output = '';
    const onOutput = (text: string): void => {
      output = (output + text).slice(-outputKept);
    };
    this.run(`set -e\n${step.setup}`, { onOutput })
      .then(async (exitCode) => {
        if (exitCode !== 0) throw new SetUpError(this.place.lab.id, step.id, output.trim());
        await this.catchUp();
        this.#recorder?.note({ type: 'set-up', step: step.id });
      })
      .catch((error) => this.#break(error));
  }

  async #replay(): Promise<{ bytes: number; resumeAt: number } | undefined> {
    if (!existsSync(this.place.recording)) return undefined;
    let elapsed = 0;
    const bytes = await resumeRecording(this.place.recording, {
      header: ({ startedAt }) => {
        elapsed = Date.now() - Date.parse(startedAt);
      },
      entry: (entry) => this.story.apply(entry),
    });
    return bytes > 0 ? { bytes, resumeAt: Math.max(elapsed, this.story.grading.world.now) } : undefined;
  }
}
