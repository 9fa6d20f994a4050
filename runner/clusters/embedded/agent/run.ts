import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Container, V1Probe } from '@kubernetes/client-node';
import { files } from '../layout.ts';
import type { Sampling } from '../pace.ts';
import { now } from './clock.ts';
import type { Announce } from './events.ts';
import { Log } from './log.ts';
import { Meter } from './meter.ts';
import { isMetricsServer, standInNotice } from './metrics-stand-in.ts';
import { verdicts } from './probes.ts';
import { type Launch, type Program, portNumber } from './program.ts';

/** What a container gets from its pod. */
export interface Surroundings {
  namespace: string;
  podName: string;
  graceSeconds: number;
  launch: Launch;
  sampling: Sampling;
  announce: Announce;
  changed(): void;
}

let runs = 0;

/** One life of a container: its program, probes, log and meter. */
export class Run {
  readonly log = new Log();
  readonly startedAt = now();
  readonly exited: Promise<number>;
  /** The program has loaded. */
  running = false;
  /** It has also passed its startup probe. */
  started = false;
  ready = false;
  /** It was killed for failing a probe. */
  unhealthy = false;
  meter: Meter | undefined;
  readonly #socket = `${files.sockets}/${++runs}`;
  readonly #spec: V1Container;
  readonly #pod: Surroundings;
  readonly #program: Program;
  readonly #ended = new AbortController();
  #wasReady = false;
  #stopping = false;

  constructor(spec: V1Container, pod: Surroundings) {
    this.#spec = spec;
    this.#pod = pod;
    const { namespace, podName } = pod;
    this.#program = pod.launch({ spec, namespace, podName, socket: this.#socket, log: this.log });
    void this.#program.running.then(() => this.#follow());
    this.exited = this.#program.exited.finally(() => {
      this.#ended.abort();
      this.meter?.stop();
      this.log.end();
      return rm(this.#socket, { force: true });
    });
  }

  socketAt(port: number | string): string | undefined {
    const listening = this.#program.port();
    return listening !== undefined && listening === portNumber(this.#spec, port) ? this.#socket : undefined;
  }

  /** Asks the program to end, and kills it when the grace period is over. A later call can shorten that. */
  stop(graceSeconds: number, why: string): void {
    const after = (seconds: number, signal: 'SIGTERM' | 'SIGKILL'): void =>
      void sleep(Math.min(seconds, 86_400) * 1000, signal, { signal: this.#ended.signal }).then(
        this.#program.kill,
        () => {},
      );
    if (!this.#stopping) this.#pod.announce('Normal', 'Killing', why);
    this.#stopping = true;
    after(Math.min(this.#spec.lifecycle?.preStop?.sleep?.seconds ?? 0, graceSeconds), 'SIGTERM');
    after(Math.max(graceSeconds, 2), 'SIGKILL');
  }

  async #follow(): Promise<void> {
    if (this.#ended.signal.aborted) return;
    const isStandIn = isMetricsServer(this.#spec);
    const { startupProbe, livenessProbe, readinessProbe }: Partial<V1Container> = isStandIn ? {} : this.#spec;
    const startedAt = performance.now();
    const probe = (kind: string, spec: V1Probe): AsyncGenerator<boolean> =>
      verdicts(spec, { startedAt, socketAt: (port) => this.socketAt(port), signal: this.#ended.signal }, (why) =>
        this.#pod.announce('Warning', 'Unhealthy', `${kind} probe failed: ${why}`),
      );

    this.running = true;
    this.#pod.announce('Normal', 'Started', `Started container ${this.#spec.name}`);
    if (isStandIn) this.#pod.announce('Normal', 'StandIn', standInNotice);
    this.#measure();
    this.#pod.changed();
    if (startupProbe) {
      const { value: passed } = await probe('Startup', startupProbe).next();
      if (passed === false) this.#killFor('startup');
      if (!passed) return;
    }
    this.started = true;
    this.#setReady(!readinessProbe);
    if (livenessProbe) void this.#keepAlive(probe('Liveness', livenessProbe));
    if (readinessProbe) for await (const passed of probe('Readiness', readinessProbe)) this.#setReady(passed);
  }

  async #keepAlive(liveness: AsyncGenerator<boolean>): Promise<void> {
    for await (const passed of liveness) if (!passed) return this.#killFor('liveness');
  }

  #killFor(probe: string): void {
    this.unhealthy = true;
    this.stop(this.#pod.graceSeconds, `Container ${this.#spec.name} failed ${probe} probe, will be restarted`);
  }

  #setReady(ready: boolean): void {
    // Starting up costs CPU that is not load. Measuring begins again when the container is first Ready.
    if (ready && !this.#wasReady) this.#measure();
    this.#wasReady ||= ready;
    this.ready = ready;
    this.#pod.changed();
  }

  #measure(): void {
    this.meter?.stop();
    this.meter = new Meter(this.#program.usage, this.#pod.sampling);
  }
}
