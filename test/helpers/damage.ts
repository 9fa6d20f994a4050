import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { Grading } from '../../graders/grading.ts';
import { outcomeOf } from '../../runner/attempt/outcome.ts';
import { loadCourse } from '../../runner/course/course.ts';
import { verdictLines } from '../../runner/plain/verdict-lines.ts';
import { reportOn } from '../../runner/reports/page/page.ts';
import { regrade } from '../../runner/reports/regrade.ts';
import { UsageError } from '../../runner/support/errors.ts';
import { scratchDir } from './cli.ts';
import { entries, header, jsonLines } from './recordings.ts';

/** Lab 05's recording, renamed and with every set-up done, so that another lab's checks have something to read. */
function recordingFor(lab) {
  const name = new Grading(lab.steps, header).scalings[0]?.target.name ?? 'hello';
  const opening = lab.steps.flatMap(({ id: step, setup, question }) => {
    if (question) return { t: 0, type: 'answer', step, answer: question.solution ?? '' };
    return setup ? { t: 0, type: 'set-up', step } : [];
  });
  const rest = lab.needsCluster ? entries : [];
  return JSON.parse(JSON.stringify([header, ...opening, ...rest]).replaceAll('hello', name));
}

const pathsIn = (value): string[][] =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);

const markup = '"><script>';
const junk = fc.oneof(
  fc.constantFrom(undefined, null, true, '', markup, 'constructor', '1e99', 0, -1, 0.5, 1e12, 1e308, [], [null], {}),
  // It cannot be made into text or a number.
  fc.constant({ toString: 0 }),
  fc.jsonValue({ maxDepth: 2 }),
);
const place = fc.nat().map((n) => (list) => n % list.length);

/** A field is replaced in one line, or from that line on, as search and replace would. */
const editField = fc.tuple(place, place, junk, fc.boolean()).map(([line, field, value, goesOn]) => (lines) => {
  const from = line(lines);
  const paths = pathsIn(lines[from]);
  const path = paths[field(paths)] ?? [];
  for (const entry of lines.slice(from, goesOn ? undefined : from + 1)) {
    const owner = path.slice(0, -1).reduce((part, key) => part?.[key], entry);
    if (owner && typeof owner === 'object' && path.at(-1) in owner) owner[path.at(-1)] = structuredClone(value);
  }
});
const dropLines = fc.tuple(place, fc.nat(40)).map(
  ([from, count]) =>
    (lines) =>
      lines.splice(from(lines) + 1, count),
);
const repeatLine = fc.tuple(place, place).map(([from, to]) => (lines) => {
  lines.splice(to(lines), 0, { ...structuredClone(lines[from(lines)]), t: lines[to(lines)].t });
});
/** Whatever verdict is open at that line becomes the last, and is shown. */
const stopEarly = place.map((at) => (lines) => lines.splice(at(lines) + 1));
const edits = fc.array(fc.oneof({ arbitrary: editField, weight: 6 }, dropLines, repeatLine, stopEarly), {
  maxLength: 4,
});

/** What `grade` and `report` do with a hand-edited recording ends in their output, or in an error that names a line. */
export async function expectNoCrash(parameters: fc.Parameters) {
  const path = join(scratchDir(), 'run.jsonl');
  const labs = loadCourse().map((lab) => ({ lab, lines: recordingFor(lab) }));
  const lab05 = labs.find(({ lab }) => lab.id === header.lab);
  const pick = fc.oneof(fc.constant(lab05), fc.constantFrom(...labs));
  const ends = { graded: 0, refused: 0 };
  const property = fc.asyncProperty(fc.noBias(fc.tuple(pick, edits)), async ([{ lab, lines }, changes]) => {
    const edited = structuredClone(lines);
    for (const change of changes) change(edited);
    writeFileSync(path, jsonLines(edited));
    try {
      const { story, header } = await regrade(path, () => lab);
      expect(outcomeOf(lab, header.backend, story.steps).xp).toBeGreaterThanOrEqual(0);
      expect(story.steps.map(verdictLines)).toHaveLength(lab.steps.length);
      expect((await reportOn(path, () => lab)).html).not.toContain(markup);
      ends.graded += 1;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      expect(error.message).toMatch(/run\.jsonl:\d+ /);
      ends.refused += 1;
    }
  });
  // The seed and path of a failure replay it. The inputs themselves are too long to print.
  await fc.assert(property, { ...parameters, endOnFailure: true, asyncReporter: rethrow });
  expect(Math.min(ends.graded, ends.refused)).toBeGreaterThan(0);
  return ends;
}

async function rethrow({ failed, seed, counterexamplePath, errorInstance }) {
  if (failed) throw new Error(`Failed with seed ${seed} and path "${counterexamplePath}"`, { cause: errorInstance });
}
