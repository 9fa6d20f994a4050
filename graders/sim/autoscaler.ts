import { decide } from '../model/decide.ts';
import { emptyHistory } from '../model/history.ts';
import { defaultBehavior } from '../model/read/spec.ts';
import { defaultFlags, type MetricSpec, type PodState, type Sample, type Spec } from '../model/situation.ts';
import type { SimSettings } from './settings.ts';

export const syncSeconds = 15;

const requestMillicores = 1000;
const containers = [{ name: 'app', requests: { cpu: requestMillicores } }];

/** What the metrics APIs took at time `t`: a Ready pod's mean CPU percentage since the last one, and the backlog. */
export interface Scrape {
  t: number;
  cpu: number;
  backlog: number;
}

function specOf({ minReplicas, maxReplicas, signal, target, queueTarget, window }: SimSettings): Spec {
  const metric: MetricSpec =
    signal === 'cpu'
      ? { type: 'Resource', name: 'cpu', target: { type: 'Utilization', value: target } }
      : { type: 'External', name: 'queue_length', target: { type: 'AverageValue', value: queueTarget * 1000 } };
  const behavior = { ...defaultBehavior, down: { ...defaultBehavior.down, window } };
  return { min: minReplicas, max: maxReplicas, metrics: [metric], behavior };
}

/** A Deployment's pods, and the HPA that sets their number. */
export class Autoscaler {
  readonly #spec: Spec;
  readonly #startup: number;
  /** When each pod is Ready, oldest first. */
  readonly #readyTimes: number[];
  #history = emptyHistory;

  constructor(settings: SimSettings, pods: number) {
    this.#spec = specOf(settings);
    this.#startup = settings.startup;
    this.#readyTimes = new Array<number>(pods).fill(-3600);
  }

  get replicas(): number {
    return this.#readyTimes.length;
  }

  readyAt(t: number): number {
    return this.#readyTimes.findLastIndex((time) => time <= t) + 1;
  }

  /** One pass of the controller. The newest pods go first, as a ReplicaSet removes those that are not Ready first. */
  sync(now: number, scrape: Scrape): void {
    const usage = { cpu: Math.ceil((scrape.cpu * requestMillicores) / 100) };
    const sample: Sample = { time: scrape.t, window: syncSeconds, containers: [{ name: 'app', usage }] };
    const pods = this.#readyTimes.map((since): PodState => {
      const isReady = since <= now;
      return {
        name: 'pod',
        phase: isReady ? 'Running' : 'Pending',
        startTime: since - this.#startup,
        ready: isReady ? { status: 'True', since } : undefined,
        containers,
        sample: since < scrape.t ? sample : undefined,
      };
    });
    const scale = { replicas: this.replicas, statusReplicas: this.replicas };
    const values = [scrape.backlog * 1000];
    const { replicas, history } = decide(
      { now, spec: this.#spec, scale, pods, values, flags: defaultFlags },
      this.#history,
    );
    this.#history = history;
    this.#readyTimes.length = replicas;
    this.#readyTimes.fill(now + this.#startup, scale.replicas);
  }
}
