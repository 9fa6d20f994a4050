import { serviceFault, whyNotReady } from '../../causes/workload.ts';
import { milli } from '../../quantity.ts';
import type { Entry } from '../../recording/entries.ts';
import { type Container, isTrue, type Pod, type PodSpec, type Service, selects } from '../../recording/objects.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import { replicasOf } from '../../scaling/target.ts';
import { type Cause, failed } from '../../verdict.ts';
import { playAgain } from './run.ts';

/** The app as the lab hands it over. */
export interface App {
  costMs: number;
  startSeconds: number;
}

type Probe = { initialDelaySeconds?: number; periodSeconds?: number; successThreshold?: number };
type Launch = Container & { command?: string[]; args?: string[]; readinessProbe?: Probe; startupProbe?: Probe };

/** The share of its limit that a pod on a sound machine surely spends on requests. The rest is overhead. */
const usefulShare = 0.8;
/** From creating a pod to running its program. */
const launchSeconds = 3;

const limitOf = ({ spec }: Pod): number => milli(spec.containers[0]?.resources?.limits?.cpu ?? '');
const probeSeconds = ({ initialDelaySeconds = 0, periodSeconds = 10, successThreshold = 1 }: Probe): number =>
  initialDelaySeconds + periodSeconds * successThreshold;

const programOf = ({ containers, initContainers = [] }: PodSpec): string =>
  JSON.stringify([...initContainers, ...containers].map(({ image, command }: Launch) => [image, command]));

function optionOf({ spec }: Pod, name: string): number {
  const words = ((spec.containers[0] as Launch | undefined)?.args ?? []).flatMap((arg) => arg.split('='));
  return Number(words[words.lastIndexOf(name) + 1]);
}

/** The namespace's pods, whoever made them. Its members are those behind the workload's Service. */
export class Fleet {
  readonly #scaling: Scaling;
  readonly #app: App;
  /** When each pod was first seen starting, by uid. */
  readonly #bornAt = new Map<string | undefined, number>();
  /** The images and commands that the workload first had. They differ between back ends. */
  #program: string | undefined;

  constructor(scaling: Scaling, app: App) {
    this.#scaling = scaling;
    this.#app = app;
  }

  observe(entry: Entry): void {
    const { workload } = this.#scaling;
    this.#program ??= workload && programOf(workload.spec.template.spec);
    if (entry.type !== 'put' || entry.object.kind !== 'Pod') return;
    const { metadata, status } = entry.object as Pod;
    if (status?.phase === 'Pending' && !this.#bornAt.has(metadata.uid)) this.#bornAt.set(metadata.uid, entry.t);
  }

  /** The CPU that the fleet may use. Spare pods that wait outside the Service cost as much as those in it. */
  get millicores(): number {
    return this.#pods.reduce((sum, pod) => sum + (limitOf(pod) || 0), 0);
  }

  /** The requests a second that it would surely serve if the machine started and ran its pods in good time. */
  get capacity(): number {
    const able = this.#members.filter((pod) => isTrue(pod, 'Ready') || this.#isOverdue(pod));
    // A Service gives each pod the same share, so the smallest is the first to shed.
    return able.length && (able.length * Math.min(...able.map(limitOf)) * usefulShare) / this.#app.costMs;
  }

  /** Whether a pod takes requests before it can have warmed up. */
  get isReadyTooSoon(): boolean {
    return this.#members.some((pod) => isTrue(pod, 'Ready') && !this.#isOlder(pod, this.#app.startSeconds / 2));
  }

  /** What makes this no fair try at the task. */
  get fault(): Cause | undefined {
    const { workload, target } = this.#scaling;
    if (!workload || replicasOf(workload) === 0) return whyNotReady(this.#scaling);
    const other = this.#members.find((pod) => !this.#runsApp(pod));
    if (other) {
      const { costMs, startSeconds } = this.#app;
      const next = `run only the given container, with --cost-ms=${costMs} --start-seconds=${startSeconds}, and ${playAgain}`;
      return failed('app-changed', `the pod ${other.metadata.name} does not run the app as it was given`, next);
    }
    const unbounded = this.#pods.find((pod) => this.#runsApp(pod) && !(limitOf(pod) > 0));
    if (!unbounded) return serviceFault(this.#scaling, target.name, 80);
    const seen = `the pod ${unbounded.metadata.name} has no CPU limit, so its cost has none either`;
    return failed('no-limit', seen, `set resources.limits.cpu, and ${playAgain}`);
  }

  get #pods(): Pod[] {
    const isLive = ({ status }: Pod): boolean => status?.phase !== 'Succeeded' && status?.phase !== 'Failed';
    return this.#scaling.world.all<Pod>('Pod').filter(isLive);
  }

  get #members(): Pod[] {
    const { world, target } = this.#scaling;
    const matchLabels = world.get<Service>('Service', target.name)?.spec.selector;
    return this.#pods.filter((pod) => matchLabels && selects({ matchLabels }, pod.metadata.labels));
  }

  #runsApp(pod: Pod): boolean {
    const { costMs, startSeconds } = this.#app;
    const isAsSlow = optionOf(pod, '--cost-ms') === costMs && optionOf(pod, '--start-seconds') === startSeconds;
    return isAsSlow && programOf(pod.spec) === this.#program;
  }

  #isOverdue(pod: Pod): boolean {
    const { readinessProbe, startupProbe } = pod.spec.containers[0] as Launch;
    const probing = [readinessProbe, startupProbe].reduce((sum, probe) => sum + (probe ? probeSeconds(probe) : 0), 0);
    return this.#isOlder(pod, launchSeconds + this.#app.startSeconds + probing);
  }

  #isOlder({ metadata: { uid } }: Pod, seconds: number): boolean {
    return this.#scaling.world.isPast(this.#bornAt.get(uid) ?? Number.NEGATIVE_INFINITY, seconds);
  }
}
