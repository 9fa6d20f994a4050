import { checkSchema } from '../../../graders/checks/catalog.ts';
import { Grading } from '../../../graders/grading.ts';
import { hpaKind } from '../../../graders/recording/objects.ts';
import { fast, kinds } from '../lab.ts';
import { deployment, meta, pod, service } from '../objects.ts';

const metric = (type, source) => (side, value) => ({
  type,
  [type.replace(/^./, (first) => first.toLowerCase())]: { ...source, [side]: value },
});
/** Each builds a spec's entry with `target`, and a status's with `current`. */
export const sources = {
  depth: metric('External', { metric: { name: 'queue_depth' } }),
  rate: metric('Pods', { metric: { name: 'rate' } }),
  typo: metric('Pods', { metric: { name: 'rat' } }),
  cpu: metric('Resource', { name: 'cpu' }),
  memory: metric('Resource', { name: 'memory' }),
};
const figureOf = (name, amount) => (name === 'cpu' ? { averageUtilization: amount } : { averageValue: `${amount}` });

const schema = checkSchema({ min: 1, max: 4, backlog: 30 });

/** Writes a recording by hand, and grades one check on it as it goes. */
export class Tape {
  entries = [];
  steps;
  #t = 0;
  #grading;
  #app = { uid: 'app', replicas: 1, ready: 1, request: 100, manager: 'kubectl' };
  #hpa;
  #seconds = 0;

  constructor(check) {
    this.steps = [{ id: 'step', after: [], check: schema.parse(check) }];
    this.#grading = new Grading(this.steps, { backend: '', namespace: 'hello', timing: fast });
    for (const kind of kinds) this.see({ type: 'list', kind, objects: [] });
    for (const object of [service(), pod('queue', 'queue'), ...[1, 2, 3, 4].map((n) => pod(`w${n}`))]) this.put(object);
    this.put(deployment(this.#app)).samples(1, 100);
  }

  get verdict() {
    return this.#grading.verdicts.get('step');
  }

  get outcome() {
    const { status, reason, moving } = this.verdict;
    return status === 'passed' ? status : `${status} ${reason}${moving ? '...' : ''}`;
  }

  see(observation) {
    this.entries.push({ t: this.#t, ...observation });
    this.#grading.apply(this.entries.at(-1));
    return this;
  }

  put(object) {
    return this.see({ type: 'put', object });
  }

  wait(seconds) {
    this.#t += seconds * 1000;
    return this.see({ type: 'tick' });
  }

  /** Targets by source, or whole entries. */
  hpa(targets, ...entries) {
    const metrics = Object.entries(targets).map(([name, amount]) => sources[name]('target', figureOf(name, amount)));
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'hello' };
    const spec = { scaleTargetRef, maxReplicas: 4, metrics: [...metrics, ...entries] };
    this.#hpa = { kind: hpaKind, metadata: meta('hello'), spec, status: this.#hpa?.status };
    return this.put(this.#hpa);
  }

  scale(replicas, manager = 'kubectl') {
    this.#app = { ...this.#app, replicas, ready: replicas, manager };
    return this.put(deployment(this.#app));
  }

  /** A pass of the controller that read these figures and left `to` pods. With none, it only obeyed its bounds. */
  pass(figures, to = this.#app.replicas, active = { status: 'True' }) {
    const from = this.wait(1).#app.replicas;
    const status = {
      currentReplicas: from,
      desiredReplicas: to,
      lastScaleTime: to === from ? this.#hpa.status?.lastScaleTime : `${this.#t}`,
      currentMetrics: Object.entries(figures).map(([name, amount]) => sources[name]('current', figureOf(name, amount))),
      conditions: [
        { type: 'AbleToScale', status: 'True' },
        { type: 'ScalingActive', ...active },
      ],
    };
    if (to !== from) this.scale(to, 'kube-controller-manager');
    this.#hpa = { ...this.#hpa, status };
    return this.put(this.#hpa);
  }

  queue(depth, ...workers) {
    const report = { role: 'queue', seconds: ++this.#seconds, depth, done: 0, workers };
    return this.wait(1).see({ type: 'report', pod: 'queue', report });
  }

  restartQueue() {
    this.#seconds = 0;
    return this;
  }

  replaceQueue() {
    const old = this.#grading.world.get('Pod', 'queue');
    const metadata = { ...old.metadata, uid: `${old.metadata.uid}+` };
    return this.see({ type: 'delete', object: old })
      .put({ ...old, metadata })
      .restartQueue();
  }

  requests() {
    return this.see({
      type: 'report',
      pod: 'w1',
      report: { role: 'web', served: this.#t, shed: 0, rate: 18, costMs: 0 },
    });
  }

  samples(count, mi) {
    const containers = [{ name: 'web', usage: { memory: `${mi}Mi` } }];
    const pods = Array.from({ length: count }, (_, n) => ({
      pod: `w${n + 1}`,
      millicores: 1,
      timestamp: '',
      containers,
    }));
    return this.see({ type: 'metrics', pods });
  }

  gap() {
    const lists = kinds.map((kind) => ({ type: 'list', kind, objects: this.#grading.world.all(kind) }));
    this.see({ type: 'gap', kinds, reason: 'closed' });
    for (const list of lists) this.see(list);
    return this;
  }
}
