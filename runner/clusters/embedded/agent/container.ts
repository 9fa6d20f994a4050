import type {
  V1Container,
  V1ContainerState,
  V1ContainerStateTerminated,
  V1ContainerStatus,
} from '@kubernetes/client-node';
import { now } from './clock.ts';
import { Log } from './log.ts';
import { needsKind, refusalOf } from './refusal.ts';
import { Run, type Surroundings } from './run.ts';

/** An init container runs to its end before the next starts. A sidecar is an init container that stays. */
export type Role = 'init' | 'sidecar' | 'app';

// The kubelet's: the first restart is immediate, and the count starts again after ten good minutes.
const backOff = { firstSeconds: 10, longestSeconds: 300, forgottenAfterMs: 600_000 };

/** One container of a pod, over all its restarts. */
export class Container {
  readonly role: Role;
  spec: V1Container;
  run: Run | undefined;
  log: Log | undefined;
  previousLog: Log | undefined;
  /** How it ended, once it will not run again. */
  result: V1ContainerStateTerminated | undefined;
  readonly #restartPolicy: string;
  readonly #pod: Surroundings;
  #waiting: V1ContainerState['waiting'];
  #lastEnd: V1ContainerStateTerminated | undefined;
  #restartCount = 0;
  #backOffSeconds = 0;
  #timer: NodeJS.Timeout | undefined;
  #begun = false;
  #stopped = false;
  #replaced = false;

  /** `before` is its status from a time when the cluster last ran. */
  constructor(spec: V1Container, role: Role, restartPolicy: string, pod: Surroundings, before?: V1ContainerStatus) {
    this.spec = spec;
    this.role = role;
    this.#restartPolicy = restartPolicy;
    this.#pod = pod;
    this.#restartCount = before?.restartCount ?? 0;
    const { running, terminated } = before?.state ?? {};
    const lost = running && { exitCode: 255, reason: 'Unknown', startedAt: running.startedAt, finishedAt: now() };
    const end = terminated ?? lost;
    if (end && !this.#restartsAfter(end.exitCode !== 0)) {
      this.result = end;
      this.log = new Log();
      this.log.end();
    } else this.#lastEnd = end ?? before?.lastState?.terminated;
  }

  begin(): void {
    if (this.#begun || this.result) return;
    this.#begun = true;
    this.#start();
  }

  /** A new image restarts the container. A resize takes effect at its next start. */
  update(spec: V1Container): void {
    const imageChanged = spec.image !== this.spec.image;
    this.spec = spec;
    if (!imageChanged || !this.#begun || this.result || this.#stopped) return;
    this.#replaced = this.run !== undefined;
    if (this.run) this.run.stop(this.#pod.graceSeconds, `Container ${spec.name} definition changed, will be restarted`);
    else this.#start();
  }

  stop(graceSeconds: number): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    if (this.run) this.run.stop(graceSeconds, `Stopping container ${this.spec.name}`);
    else this.result ??= this.#lastEnd ?? { exitCode: 137, reason: 'ContainerStatusUnknown' };
  }

  status(waitingReason = 'ContainerCreating'): V1ContainerStatus {
    const { run, result } = this;
    let state: V1ContainerState = { waiting: this.#waiting ?? { reason: waitingReason } };
    if (result) state = { terminated: result };
    else if (run?.running) state = { running: { startedAt: run.startedAt } };
    return {
      name: this.spec.name,
      image: this.spec.image ?? '',
      imageID: '',
      state,
      lastState: this.#lastEnd === result ? {} : { terminated: this.#lastEnd },
      restartCount: this.#restartCount,
      started: run?.started ?? false,
      ready: this.role === 'init' ? result?.exitCode === 0 : (run?.ready ?? false),
    };
  }

  #start(): void {
    clearTimeout(this.#timer);
    const refusal = refusalOf(this.spec);
    if (refusal) {
      this.#wait(needsKind, refusal);
      return;
    }
    const run = new Run(this.spec, this.#pod);
    this.run = run;
    this.#waiting = undefined;
    this.log = run.log;
    if (this.#lastEnd) this.#restartCount += 1;
    void run.exited.then((exitCode) => this.#ended(run, exitCode));
  }

  #ended({ startedAt, unhealthy, log }: Run, exitCode: number): void {
    const end = { exitCode, reason: exitCode === 0 ? 'Completed' : 'Error', startedAt, finishedAt: now() };
    this.run = undefined;
    if (this.#stopped || !(this.#replaced || this.#restartsAfter(exitCode !== 0 || unhealthy))) this.result = end;
    else {
      this.#lastEnd = end;
      this.previousLog = log;
      if (this.#replaced || now().getTime() - startedAt.getTime() > backOff.forgottenAfterMs) this.#backOffSeconds = 0;
      this.#replaced = false;
      this.#restart();
    }
    this.#pod.changed();
  }

  #restart(): void {
    const seconds = this.#backOffSeconds;
    this.#backOffSeconds = Math.min(seconds * 2 || backOff.firstSeconds, backOff.longestSeconds);
    if (seconds === 0) this.#start();
    else {
      this.#timer = setTimeout(() => this.#start(), seconds * 1000);
      this.#wait('CrashLoopBackOff', `Back-off ${seconds}s restarting failed container ${this.spec.name}`, 'BackOff');
    }
  }

  #restartsAfter(failed: boolean): boolean {
    return this.#restartPolicy === 'Always' || (this.#restartPolicy === 'OnFailure' && failed);
  }

  #wait(reason: string, message: string, eventReason = reason): void {
    this.#waiting = { reason, message };
    this.#pod.announce('Warning', eventReason, message);
  }
}
