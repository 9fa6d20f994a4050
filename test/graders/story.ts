import type { Entry, GeneratorReport, Observation, Timing } from '../../graders/recording/entries.ts';
import type { Hpa, KubeObject } from '../../graders/recording/objects.ts';
import { Controller } from './controller.ts';
import { fast, kinds } from './lab.ts';
import * as objects from './objects.ts';

const costMs = 10;
const healthy = { delivered: 1, idleMillicores: 1, controller: true, metrics: true, logs: true, mostReady: 100 };

/** Writes a recording: a learner acts, and `wait` lets the cluster answer a second at a time. */
export class Story {
  readonly entries: Entry[] = [];
  readonly timing: Timing;
  readonly #statusFirst: boolean;
  #t = 0;
  #machine = healthy;
  #app: objects.AppState | undefined;
  #hpa: Hpa | undefined;
  #controller = new Controller();
  #load: (GeneratorReport & { pod: string }) | undefined;
  /** What arrived in each second so far. */
  #rates: number[] = [];

  /** `statusFirst` delivers the HPA's account of a rescale before the rescale. */
  constructor({ timing = fast, statusFirst = false } = {}) {
    this.timing = timing;
    this.#statusFirst = statusFirst;
    for (const kind of kinds) this.see({ type: 'list', kind, objects: [] });
    this.put({ kind: 'Namespace', metadata: { name: 'hello' } });
    this.put({ kind: 'Node', metadata: { name: 'node' }, status: { conditions: objects.readiness(true) } });
  }

  see(observation: Observation) {
    this.entries.push({ t: this.#t, ...observation });
    return this;
  }

  put(object: KubeObject) {
    return this.see({ type: 'put', object });
  }

  machine(change: Partial<typeof healthy>) {
    this.#machine = { ...this.#machine, ...change };
    return this;
  }

  app({ request = 100, replicas = 1 } = {}) {
    const fresh = { uid: `app-${this.entries.length}`, replicas, ready: 0, manager: 'kubectl' };
    this.#app = { ...(this.#app ?? fresh), request };
    return this.#changeApp({}).put(objects.service()).put(objects.pod('hello-1'));
  }

  scale(replicas: number, manager = 'kubectl') {
    return this.#changeApp({ replicas, manager });
  }

  deleteApp() {
    if (this.#app) this.see({ type: 'delete', object: objects.deployment(this.#app) });
    this.#app = undefined;
    return this.see({ type: 'delete', object: objects.service() });
  }

  hpa(options: objects.HpaOptions = {}) {
    this.#hpa = { ...objects.hpa(options), status: this.#hpa?.status };
    return this.put(this.#hpa);
  }

  deleteHpa() {
    if (this.#hpa) this.see({ type: 'delete', object: this.#hpa });
    this.#hpa = undefined;
    this.#controller = new Controller();
    return this;
  }

  load({ rate = 40, seconds = 900, url = 'http://hello' } = {}) {
    const pod = `load-${this.stop().entries.length}`;
    this.#load = { role: 'load', pod, url, rate, sent: 0, served: 0, dropped: 0, skipped: 0, secondsLeft: seconds };
    return this.put(objects.generatorPod(pod, 'Running'));
  }

  stop() {
    if (this.#load) this.put(objects.generatorPod(this.#load.pod, 'Succeeded'));
    this.#load = undefined;
    return this;
  }

  wait(seconds: number) {
    for (let second = 0; second < seconds; second += 1) {
      this.#t += 1000;
      this.see({ type: 'tick' });
      const ready = Math.min(this.#app?.replicas ?? 0, this.#machine.mostReady);
      if (ready !== this.#app?.ready) this.#changeApp({ ready });
      this.#sendLoad(ready);
      const millicores = this.#sample(ready);
      if (this.#t % (this.timing.sync * 1000) === 0 && this.#machine.controller) this.#pass(millicores);
    }
    return this;
  }

  /** Long enough for the HPA to reach the count that the load asks for, and to look again. */
  react() {
    return this.wait(this.timing.metricLag + 3 * this.timing.sync);
  }

  /** Long enough for the window to run out. */
  calm() {
    return this.react().wait(30);
  }

  #changeApp(change: Partial<objects.AppState>) {
    this.#app &&= { ...this.#app, ...change };
    return this.#app ? this.put(objects.deployment(this.#app)) : this;
  }

  #sendLoad(ready: number) {
    const load = this.#load;
    const rate = load?.url === 'http://hello' && ready > 0 ? load.rate * this.#machine.delivered : 0;
    this.#rates.push(rate);
    if (!load) return;
    const { pod, ...before } = load;
    const [sent, served] = [before.sent + before.rate, before.served + rate];
    const report = { ...before, sent, served, dropped: sent - served, secondsLeft: before.secondsLeft - 1 };
    this.#load = { pod, ...report };
    this.see({ type: 'report', pod, report });
    const arrivals = { role: 'web', served: this.#rates.length, shed: 0, rate, costMs } as const;
    if (rate > 0 && this.#machine.logs) this.see({ type: 'report', pod: 'hello-1', report: arrivals });
    if (report.secondsLeft === 0) this.stop();
  }

  /** One pod's CPU, as it was half of the longest lag ago. */
  #sample(ready: number) {
    if (!this.#machine.metrics) return void this.see({ type: 'no-metrics', installed: true, reason: 'unavailable' });
    const rate = this.#rates.at(-Math.ceil(this.timing.metricLag / 2)) ?? 0;
    const millicores = (rate * costMs) / ready + this.#machine.idleMillicores;
    const timestamp = new Date(this.#t).toISOString();
    this.see({ type: 'metrics', nodes: 1, pods: ready ? [{ pod: 'hello-1', millicores, timestamp }] : [] });
    return ready ? millicores : undefined;
  }

  #pass(millicores: number | undefined) {
    const [app, hpa] = [this.#app, this.#hpa];
    if (!app || hpa?.spec.scaleTargetRef.name !== 'hello') return;
    const cpu = millicores && app.request ? Math.floor((100 * millicores) / app.request) : undefined;
    this.#hpa = { ...hpa, status: this.#controller.pass(hpa, this.#t, app.replicas, cpu, app.ready) };
    const to = this.#hpa.status?.desiredReplicas ?? 0;
    if (this.#statusFirst) this.put(this.#hpa);
    if (to !== app.replicas) this.scale(to, 'kube-controller-manager');
    if (!this.#statusFirst) this.put(this.#hpa);
  }
}

type Options = ConstructorParameters<typeof Story>[0];

/** The app and the right HPA, idle. */
export const setUp = (options?: Options) => new Story(options).app().hpa().react();
/** Held at max, with the load still on. */
export const atPeak = (options?: Options) => setUp(options).load().react();
