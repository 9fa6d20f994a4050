import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry } from '../../graders/recording/entries.ts';
import { packagePath } from '../../runner/support/paths.ts';

/** Lab 05 on the embedded cluster, less some fields that no grader reads. It stays as format 1 wrote it. */
export const fixture = packagePath('test/fixtures/format-1.jsonl');
export const fixtureText = readFileSync(fixture, 'utf8');
export const [header, ...entries] = fixtureText
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));
/** What `try --json` printed as it made the recording. */
export const liveOutcome = JSON.parse(readFileSync(packagePath('test/fixtures/format-1.live.json'), 'utf8'));

export const jsonLines = (lines: unknown[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

/** The fixture as it would be had the load, and the pods at their maximum, gone on for `seconds` more. */
export function* withLongLoad(seconds: number): Generator<Entry> {
  const heldAt = entries.findLast(({ report }) => report?.role === 'load').t - 1000;
  const second = entries.filter(({ t }) => t >= heldAt - 1000 && t < heldAt);
  yield* entries.filter(({ t }) => t < heldAt);
  for (let lap = 1; lap <= seconds; lap += 1) {
    for (const entry of second) {
      const report = entry.report && { ...entry.report, served: entry.report.served + lap };
      yield { ...entry, report, t: entry.t + lap * 1000 };
    }
  }
  for (const entry of entries) if (entry.t >= heldAt) yield { ...entry, t: entry.t + seconds * 1000 };
}

/** The fixture as it would be had each of the app's pods been `copies` pods. */
export function withCrowd(copies: number): Entry[] {
  const namesFor = (name: string) =>
    name.startsWith('hello-') ? Array.from({ length: copies }, (_, copy) => `${name}-${copy}`) : [name];
  return entries.flatMap((entry) => {
    const { object, pod, pods } = entry;
    if (pod) return namesFor(pod).map((name) => ({ ...entry, pod: name }));
    if (pods)
      return { ...entry, pods: pods.flatMap((one) => namesFor(one.pod).map((name) => ({ ...one, pod: name }))) };
    if (object?.kind !== 'Pod') return entry;
    const copy = (name: string) => ({ ...object, metadata: { ...object.metadata, name, uid: name } });
    return namesFor(object.metadata.name).map((name) => ({ ...entry, object: copy(name) }));
  });
}

/** Writes a lab's folder, with one top-level key or step a line. */
export function writeLab(dir: string, steps: object[], rest: object = {}) {
  const keys = Object.entries({ format: 1, title: 'A lab', goal: 'Be proved.', ...rest });
  const lines = [
    ...keys.map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
    'steps:',
    ...steps.map((step) => `  - ${JSON.stringify(step)}`),
  ];
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'lab.yaml'), `${lines.join('\n')}\n`);
  return dir;
}
