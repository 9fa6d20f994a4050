import { checkSchema } from '../../graders/checks/catalog.ts';
import { Grading } from '../../graders/grading.ts';
import type { Entry, Timing } from '../../graders/recording/entries.ts';
import { hpaKind, type KubeObject } from '../../graders/recording/objects.ts';
import { timings as embedded } from '../../runner/clusters/embedded/pace.ts';
import { timings as kind } from '../../runner/clusters/kind/config.ts';

export const { fast } = embedded;
export const timings = [fast, embedded.real, kind.fast, kind.real];
export const kinds = ['Node', 'Namespace', 'Deployment', hpaKind, 'Pod', 'Service'];

const schema = checkSchema({ min: 1, max: 4, cpu: 50, window: 30 });
const step = (id: string, check: object, after: string[] = []) => ({ id, check: schema.parse(check), after });
const hello = 'deployment/hello';
export const steps = [
  step('cluster', { nodeReady: true }),
  step('metrics', { metricsServed: true }),
  step('app', { serving: hello }),
  step('hpa', { autoscaled: hello }),
  step('load', { underLoad: hello }),
  step('up', { scaledUp: hello }),
  step('bounded', { boundedAtMax: hello }, ['up']),
  step('down', { scaledDown: hello }, ['up']),
  step('down alone', { scaledDown: hello }),
  step('clean', { cleanedUp: hello }, ['bounded', 'down']),
];

export interface Recording {
  timing: Timing;
  entries: Entry[];
}

export function graded({ timing, entries }: Recording, afterEach?: (grading: Grading) => void) {
  const grading = new Grading(steps, { namespace: 'hello', timing });
  for (const entry of entries) {
    grading.apply(entry);
    afterEach?.(grading);
  }
  return grading.verdicts;
}

/** As in "failed by-hand", or "pending starting..." while it can still change. */
export function outcome(recording: Recording, id: string) {
  const { status, reason, moving } = graded(recording).get(id) ?? {};
  return status === 'passed' ? status : `${status} ${reason}${moving ? '...' : ''}`;
}

export const passedIn = (recording: Recording) =>
  [...graded(recording)].filter(([, { status }]) => status === 'passed').map(([id]) => id);

/** What the recorder would have written had it been closed from one entry until another. */
export function hide({ timing, entries }: Recording, from: number, to: number): Recording {
  const objects = new Map<string, KubeObject>();
  for (const entry of entries.slice(0, to)) {
    if (!('object' in entry)) continue;
    const key = `${entry.object.kind}/${entry.object.metadata.name}`;
    if (entry.type === 'put') objects.set(key, entry.object);
    else objects.delete(key);
  }
  const t = entries[to - 1]?.t ?? 0;
  const lists = kinds.map((kind): Entry => {
    return { t, type: 'list', kind, objects: [...objects.values()].filter((object) => object.kind === kind) };
  });
  const gap: Entry = { t, type: 'gap', kinds, reason: 'closed' };
  return { timing, entries: [...entries.slice(0, from), gap, ...lists, ...entries.slice(to)] };
}
