import type { V1Container } from '@kubernetes/client-node';
import type { KubeClient } from '../../../kube/client.ts';
import type { Sampling } from '../pace.ts';
import { now } from './clock.ts';
import { Container, type Role } from './container.ts';
import { type Announce, announcer } from './events.ts';
import type { Reading } from './meter.ts';
import { hasInitialized, isFinished, isReady, type PodFacts, type PodObject, phaseOf } from './pod-status.ts';
import type { Launch } from './program.ts';
import { Reporter } from './reporter.ts';

export interface Runtime {
  client: KubeClient;
  launch: Launch;
  sampling: Sampling;
}

/** One pod on the node: starts its containers in order, and stops them when it is done, overdue or deleted. */
export class Pod implements PodFacts {
  object: PodObject;
  address: string | undefined;
  startTime: Date | undefined;
  failure: PodFacts['failure'];
  readonly containers: Container[];
  readonly announce: Announce;
  readonly reporter: Reporter;
  readonly #onFinished: () => void;
  #deadline: NodeJS.Timeout | undefined;
  #removed = false;

  constructor(object: PodObject, { client, launch, sampling }: Runtime, onFinished: () => void) {
    const { metadata, spec, status = {} } = object;
    this.object = object;
    this.startTime = status.startTime && new Date(status.startTime);
    this.announce = announcer(client, object);
    this.reporter = new Reporter(client, this);
    this.#onFinished = onFinished;

    const { restartPolicy = 'Always', terminationGracePeriodSeconds: graceSeconds = 30 } = spec;
    const changed = (): void => this.#advance();
    const surroundings = {
      namespace: metadata.namespace,
      podName: metadata.name,
      graceSeconds,
      launch,
      sampling,
      announce: this.announce,
      changed,
    };
    const policies = { app: restartPolicy, sidecar: 'Always', init: restartPolicy === 'Never' ? 'Never' : 'OnFailure' };
    const statuses = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
    const create = (each: V1Container, role: Role): Container => {
      const before = statuses.find(({ name }) => name === each.name);
      return new Container(each, role, isFinished(status.phase) ? 'Never' : policies[role], surroundings, before);
    };
    this.containers = [
      ...(spec.initContainers ?? []).map((each) => create(each, each.restartPolicy === 'Always' ? 'sidecar' : 'init')),
      ...spec.containers.map((each) => create(each, 'app')),
    ];
  }

  get finished(): boolean {
    return isFinished(phaseOf(this));
  }

  /** Gives the pod its place on the node. */
  admit(address: string): void {
    this.address = address;
    this.startTime ??= now();
    this.#advance();
  }

  update(object: PodObject): void {
    this.object = object;
    const specs = [...(object.spec.initContainers ?? []), ...object.spec.containers];
    for (const [index, spec] of specs.entries()) this.containers[index]?.update(spec);
    this.#advance();
  }

  /** The API no longer has the pod. */
  remove(): void {
    this.#removed = true;
    this.reporter.close();
    this.#advance();
  }

  takesTraffic(): boolean {
    return !this.#removed && !this.object.metadata.deletionTimestamp && isReady(this);
  }

  socketAt(port: number | string): string | undefined {
    return this.containers.map(({ run }) => run?.socketAt(port)).find(Boolean);
  }

  /** As with metrics-server, a pod has metrics only when each of its running containers has. */
  readings(): { name: string; reading: Reading }[] {
    if (phaseOf(this) !== 'Running') return [];
    const running = this.containers.filter(({ run }) => run);
    const readings = running.flatMap(({ spec, run }) =>
      run?.meter?.reading ? [{ name: spec.name, reading: run.meter.reading }] : [],
    );
    return readings.length === running.length ? readings : [];
  }

  #advance(): void {
    this.#watchDeadline();
    if (this.#shouldEnd()) this.#stop();
    else if (this.address) {
      for (const container of this.containers) {
        container.begin();
        if (!hasInitialized(container)) break;
      }
    }
    // A pod that waits for room has nothing to report, and there may be thousands.
    if (this.startTime || this.finished) this.reporter.report();
    if (!this.finished) return;
    clearTimeout(this.#deadline);
    this.#onFinished();
  }

  #watchDeadline(): void {
    clearTimeout(this.#deadline);
    const seconds = this.object.spec.activeDeadlineSeconds;
    if (!seconds || !this.startTime || this.containers.every(({ role, result }) => result || role !== 'app')) return;
    const leftMs = this.startTime.getTime() + seconds * 1000 - now().getTime();
    if (leftMs > 0) this.#deadline = setTimeout(() => this.#advance(), Math.min(leftMs, 60_000));
    else if (!this.failure) {
      this.failure = {
        reason: 'DeadlineExceeded',
        message: 'Pod was active on the node longer than the specified deadline',
      };
      this.announce('Normal', this.failure.reason, this.failure.message);
    }
  }

  #shouldEnd(): boolean {
    const { metadata, status } = this.object;
    if (this.#removed || this.failure || metadata.deletionTimestamp || isFinished(status?.phase)) return true;
    const initFailed = this.containers.some(({ role, result }) => role === 'init' && result && result.exitCode !== 0);
    return initFailed || this.containers.every(({ role, result }) => role !== 'app' || result);
  }

  #stop(): void {
    const { metadata, spec } = this.object;
    const graceSeconds = this.#removed
      ? 0
      : (metadata.deletionGracePeriodSeconds ?? spec.terminationGracePeriodSeconds ?? 30);
    // Sidecars outlast the containers that they serve.
    const serving = this.containers.some(({ role, run }) => role !== 'sidecar' && run);
    for (const container of this.containers) if (container.role !== 'sidecar' || !serving) container.stop(graceSeconds);
  }
}
