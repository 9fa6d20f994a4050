import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { Grading } from '../../graders/grading.ts';
import { type Entry, recordingFormat } from '../../graders/recording/entries.ts';
import { followWindow, type Vitals, vitalsOf, type WindowCountdown } from '../../graders/vitals.ts';
import type { Cluster } from '../clusters/cluster.ts';
import type { Lab } from '../course/lab.ts';
import { Recorder } from '../recorder/recorder.ts';
import { RecordingWriter, readRecording } from '../recorder/recording-file.ts';
import type { StepState } from './state.ts';

export interface AttemptPlace {
  lab: Lab;
  cluster: Cluster;
  namespace: string;
  recording: string;
}

const vitalsKept = 600;

export function stepStates(lab: Lab, grading: Grading): StepState[] {
  return lab.steps.flatMap((step) => {
    const verdict = grading.verdicts.get(step.id);
    return verdict ? [{ step, verdict }] : [];
  });
}

/** The engine: cluster to recorder to recording to graders. It emits `change` after every entry. */
export class Attempt extends EventEmitter<{ change: []; error: [unknown] }> {
  vitals: Vitals[] = [];
  readonly place: AttemptPlace;
  readonly #grading: Grading;
  readonly #window: (() => WindowCountdown | undefined) | undefined;
  #running: { recorder: Recorder; writer: RecordingWriter } | undefined;

  constructor(place: AttemptPlace) {
    super();
    this.place = place;
    this.#grading = new Grading(place.lab.steps, { namespace: place.namespace, timing: place.cluster.timing });
    this.#window = this.#grading.subject && followWindow(this.#grading.subject);
  }

  get steps(): StepState[] {
    return stepStates(this.place.lab, this.#grading);
  }

  get passedIds(): string[] {
    return [...this.#grading.verdicts].filter(([, verdict]) => verdict.status === 'passed').map(([id]) => id);
  }

  get window(): WindowCountdown | undefined {
    return this.#window?.();
  }

  /** With `resume`, an existing recording is graded first and then carried on. */
  async start({ resume = false } = {}): Promise<void> {
    const { lab, cluster, namespace, recording } = this.place;
    const earlier = resume ? await this.#replay() : undefined;
    const writer = new RecordingWriter(recording, earlier?.bytes);
    if (!earlier) {
      const { record, timing } = cluster;
      const startedAt = new Date().toISOString();
      writer.write({ format: recordingFormat, lab: lab.id, backend: record.backend, namespace, startedAt, timing });
    }
    const onEntry = (entry: Entry): void => {
      try {
        writer.write(entry);
        this.#apply(entry);
        this.emit('change');
      } catch (error) {
        this.stop();
        this.emit('error', error);
      }
    };
    const { kinds } = this.#grading;
    const recorder = new Recorder({ client: cluster.client, namespace, kinds, resumeAt: earlier?.resumeAt, onEntry });
    this.#running = { recorder, writer };
    recorder.start();
    await recorder.catchUp();
  }

  async catchUp(): Promise<void> {
    await this.#running?.recorder.catchUp();
  }

  stop(): void {
    this.#running?.recorder.stop();
    this.#running?.writer.close();
    this.#running = undefined;
  }

  async #replay(): Promise<{ bytes: number; resumeAt: number } | undefined> {
    if (!existsSync(this.place.recording)) return undefined;
    let elapsed = 0;
    const bytes = await readRecording(this.place.recording, {
      header: ({ startedAt }) => {
        elapsed = Date.now() - Date.parse(startedAt);
      },
      entry: (entry) => this.#apply(entry),
    });
    return bytes > 0 ? { bytes, resumeAt: Math.max(elapsed, this.#grading.world.now) } : undefined;
  }

  #apply(entry: Entry): void {
    this.#grading.apply(entry);
    const { subject } = this.#grading;
    if (entry.type !== 'tick' || !subject) return;
    // An empty sample keeps the last figures of a deleted workload from looking live.
    const vitals = vitalsOf(subject) ?? (this.vitals.length > 0 ? { t: entry.t } : undefined);
    if (vitals) this.vitals = [...this.vitals.slice(1 - vitalsKept), vitals];
  }
}
