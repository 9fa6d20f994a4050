import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, bench, describe } from 'vitest';
import { findLab } from '../runner/course/course.ts';
import { regrade } from '../runner/reports/regrade.ts';
import { entries, header, jsonLines, withLongLoad } from '../test/helpers/recordings.ts';

const dir = mkdtempSync(join(tmpdir(), 'scalelab-bench-'));
afterAll(() => rmSync(dir, { recursive: true }));
const lab = findLab('05');

// Load is the busiest time in a recording, and the last two steps stay open all through it.
describe('regrading lab 05 from its file, with the load drawn out', () => {
  for (const minutes of [10, 100, 1000]) {
    const file = join(dir, `${minutes}.jsonl`);
    writeFileSync(file, jsonLines([header, ...withLongLoad(minutes * 60 - Math.floor(entries.at(-1).t / 1000))]));
    const run = async () => {
      const { story } = await regrade(file, () => lab);
      if (!story.isFinished) throw new Error('The recording should pass every step.');
    };
    bench(`${minutes} minutes`, run, { iterations: minutes > 100 ? 3 : 10, warmupIterations: 1, throws: true });
  }
});
