import type { V1Pod } from '@kubernetes/client-node';
import type { MirrorHandlers } from '../../../kube/mirror.ts';
import { podAddresses } from '../layout.ts';
import { Pod, type Runtime } from './pod.ts';
import type { PodObject } from './pod-status.ts';
import { useKind } from './refusal.ts';
import { haveRoom, noRoom } from './room.ts';

/** The pods that are bound to the node, and which of them have room to run. */
export class Pods implements MirrorHandlers<V1Pod> {
  /** Resolves once the pods that were there at the start have had their status corrected. */
  readonly reported: Promise<unknown>;
  readonly #runtime: Runtime;
  readonly #pods = new Map<string | undefined, Pod>();
  readonly #waiting = new Set<Pod>();
  /** A pod that was deleted by force keeps its place until its processes have ended. */
  readonly #active = new Set<Pod>();
  #onListed: (reports: Promise<unknown>) => void = () => {};
  #nextAddress = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.reported = new Promise((resolve) => {
      this.#onListed = resolve;
    });
  }

  active(): Pod[] {
    return [...this.#active];
  }

  withUid(uid: string | undefined): Pod | undefined {
    return this.#pods.get(uid);
  }

  named(namespace?: string, name?: string): Pod | undefined {
    return [...this.#pods.values()].find(
      ({ object: { metadata } }) => metadata.namespace === namespace && metadata.name === name,
    );
  }

  listed(objects: V1Pod[]): void {
    const present = new Set(objects.map(({ metadata }) => metadata?.uid));
    for (const [uid, pod] of this.#pods) if (!present.has(uid)) this.deleted(pod.object);
    // Pods that ran before take their old addresses first.
    const isNew = ({ status }: V1Pod): number => Number(!status?.podIP);
    for (const object of objects.toSorted((a, b) => isNew(a) - isNew(b))) this.changed(object);
    this.#onListed(Promise.all([...this.#pods.values()].map(({ reporter }) => reporter.settled)));
  }

  changed(object: V1Pod): void {
    const known = this.#pods.get(object.metadata?.uid);
    const pod: Pod = known ?? new Pod(object as PodObject, this.#runtime, () => this.#release(pod));
    this.#pods.set(object.metadata?.uid, pod);
    pod.update(object as PodObject);
    if (known || pod.finished || this.#admit(pod)) return;
    // A kubelet would fail the pod, and its controller would make another, without end.
    this.#waiting.add(pod);
    pod.announce('Warning', 'OutOfpods', `${noRoom} ${useKind}`);
  }

  deleted({ metadata }: V1Pod): void {
    this.#pods.get(metadata?.uid)?.remove();
    this.#pods.delete(metadata?.uid);
  }

  #release(pod: Pod): void {
    this.#waiting.delete(pod);
    if (this.#active.delete(pod)) for (const next of this.#waiting) this.#admit(next);
  }

  #admit(pod: Pod): boolean {
    if (!haveRoom([...this.#active, pod].map(({ containers }) => containers.map(({ spec }) => spec)))) return false;
    this.#waiting.delete(pod);
    const address = this.#freeAddress(pod.object.status?.podIP);
    this.#active.add(pod);
    pod.admit(address);
    return true;
  }

  #freeAddress(wanted: string | undefined): string {
    const isFree = wanted && podAddresses.includes(wanted) && !this.active().some(({ address }) => address === wanted);
    return isFree ? wanted : this.#freeAddress(podAddresses[this.#nextAddress++ % podAddresses.length]);
  }
}
