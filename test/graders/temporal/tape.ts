import { parse } from 'yaml';
import { checkSchema } from '../../../graders/checks/catalog.ts';
import { Grading } from '../../../graders/grading.ts';
import type { Entry, Observation } from '../../../graders/recording/entries.ts';
import { describeVerdict } from '../../../graders/verdict.ts';
import { fast, kinds } from '../lab.ts';

const schema = checkSchema({});

export const issuesOf = (yaml: string) =>
  schema.safeParse(parse(yaml)).error?.issues.map(({ path, message }) => `${path.join('.')}: ${message}`) ?? [];

export const gradingOf = (yaml: string) =>
  new Grading([{ id: 'step', after: [], check: schema.parse(parse(yaml)) }], {
    backend: '',
    namespace: 'lab',
    timing: fast,
  });

export function verdictOf(yaml: string, entries: Entry[]) {
  const grading = gradingOf(yaml);
  for (const entry of entries) grading.apply(entry);
  return grading.verdicts.get('step');
}

export const rollingUpdate = `
of: deployment/web
when: self.spec.template != oldSelf.spec.template
always: self.status.readyReplicas >= 3
eventually: rolledOut(self)
within: 60`;

/** Writes a recording by hand, one object at a time. */
export class Tape {
  readonly entries: Entry[] = [];
  #t = 0;
  #web = { uid: 'first', version: 1, replicas: 3, ready: 3, updated: 3 };

  constructor() {
    for (const kind of kinds) this.see({ type: 'list', kind, objects: [] });
  }

  see(observation: Observation) {
    this.entries.push({ t: this.#t, ...observation });
    return this;
  }

  put(kind: string, name: string, { metadata = {}, ...rest } = {}, type: 'put' | 'delete' = 'put') {
    const resourceVersion = `${this.entries.length}`;
    return this.see({ type, object: { kind, metadata: { name, uid: name, resourceVersion, ...metadata }, ...rest } });
  }

  web(change = {}, type: 'put' | 'delete' = 'put') {
    const { uid, version, replicas, ready, updated } = Object.assign(this.#web, change);
    const counts = ready > 0 && { readyReplicas: ready, availableReplicas: ready };
    const object = {
      metadata: { uid, generation: version },
      spec: { replicas, selector: { matchLabels: { app: 'web' } }, template: { version } },
      status: { observedGeneration: version, replicas, updatedReplicas: updated, ...counts },
    };
    return this.put('Deployment', 'web', object, type);
  }

  pod(name: string, ready: boolean, app = 'web') {
    const status = { conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }] };
    return this.put('Pod', name, { metadata: { labels: { app } }, spec: { containers: [] }, status });
  }

  hpa(name: string, maxReplicas: number, kind = 'Deployment') {
    return this.put('HorizontalPodAutoscaler', name, { spec: { maxReplicas, scaleTargetRef: { kind, name: 'web' } } });
  }

  wait(seconds: number) {
    for (let second = 0; second < seconds; second += 1) {
      this.#t += 1000;
      this.see({ type: 'tick' });
    }
    return this;
  }

  /** As in "failed broken", or "pending holding..." while it can still change. */
  outcome(yaml: string) {
    const { status, reason, moving } = verdictOf(yaml, this.entries);
    return status === 'passed' ? status : `${status} ${reason}${moving ? '...' : ''}`;
  }

  message(yaml: string) {
    return describeVerdict(verdictOf(yaml, this.entries));
  }
}
