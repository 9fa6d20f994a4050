// Inputs far larger than the course's own. Each is written into the scratch folder when it is first asked for.
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { dump } from 'js-yaml';
import { courseDirs, keyOf, labDirs } from '../../runner/course/folders.ts';
import { entries, header, jsonLines, withCrowd, withLongLoad } from '../../test/helpers/recordings.ts';
import { snapshot } from './snapshot.js';

export const scratch = mkdtempSync(join(tmpdir(), 'scalelab-bench-'));

function onDemand(name, write) {
  const path = join(scratch, name);
  let isWritten = false;
  return () => {
    if (!isWritten) write(path);
    isWritten = true;
    return path;
  };
}

/** The course's labs, over and over. */
export const course = (count) =>
  onDemand(`${count}-labs`, (path) => {
    const dirs = courseDirs();
    for (let index = 0; index < count; index += 1) {
      const dir = dirs[index % dirs.length];
      cpSync(dir, join(path, `${100 + index}-${basename(dir)}`), { recursive: true });
    }
  });

/** The home of a learner who has tried each of these labs ten times. */
export const veteranHome = (labs) =>
  onDemand('veteran', (path) => {
    const { startedAt, backend, namespace } = header;
    const attempt = { recording: 'recordings/run.jsonl', startedAt, backend, namespace, clusterId: '1', closed: true };
    const played = { earned: { one: 10, two: 10 }, attempts: Array(10).fill(attempt) };
    const progress = { format: 1, labs: Object.fromEntries(labDirs(labs()).map((dir) => [keyOf(dir), played])) };
    mkdirSync(path);
    writeFileSync(join(path, 'progress.json'), JSON.stringify(progress));
  });

const recording = (name, play) => onDemand(name, (path) => writeFileSync(path, jsonLines([header, ...play()])));

/** Lab 05 with its load drawn out. Load is the busiest time in a recording, and two steps stay open all through it. */
export const longRecording = (minutes) =>
  recording(`${minutes}-minutes.jsonl`, () => withLongLoad(minutes * 60 - Math.floor(entries.at(-1).t / 1000)));

/** Lab 05 with this many pods at its peak, each with its own changes, samples and reports. */
export const crowdedRecording = (pods) => recording(`${pods}-pods.jsonl`, () => withCrowd(pods / 4));

const formats = {
  yaml: (list) => dump(list, { noArrayIndent: true, lineWidth: -1, noRefs: true, maxOutputLength: 2 ** 28 }),
  json: (list) => JSON.stringify(list, null, 4),
};

export const savedObjects = (pods, format) =>
  onDemand(`${pods}-pods.${format}`, (path) => writeFileSync(path, formats[format](snapshot(pods))));
