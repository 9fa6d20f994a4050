import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grade } from '../../graders/grading.ts';
import { Story } from '../../runner/attempt/story.ts';
import { explainScaling } from '../../runner/attempt/why.ts';
import { RecordingWriter } from '../../runner/recorder/recording-file.ts';
import { regrade } from '../../runner/reports/regrade.ts';
import { scratchDir } from '../helpers/cli.ts';
import { labOf } from '../helpers/labs.ts';
import { header as recorded } from '../helpers/recordings.ts';
import { families } from './families.ts';
import { hide, kinds } from './lab.ts';
import { deployment, hpa, pod, service } from './objects.ts';

const headerOf = (timing) => ({ ...recorded, timing });
const verdictsOf = ({ steps, timing, entries }) => grade(steps, headerOf(timing), entries);
const passesOf = (attempt) => [...verdictsOf(attempt)].flatMap(([id, { status }]) => (status === 'passed' ? id : []));

const strangers = [
  deployment({ uid: 'other', replicas: 3, ready: 0, request: 5, manager: 'kubectl' }, 'other'),
  hpa({ name: 'other', target: 'other' }),
  service({ name: 'other' }),
  pod('other', 'other', {}),
];
const noise = (t: number) => [
  ...strangers.map((object) => ({ t, type: 'put', object })),
  { t, type: 'report', pod: 'other', report: { role: 'web', served: t, shed: 0, rate: 50, costMs: 10 } },
];

/** Much of an attempt is decided early, and by a few entries. */
const intervals = fc.tuple(fc.oneof(fc.nat(40), fc.nat()), fc.oneof(fc.nat(8), fc.nat(120)));

/** What must hold for every family of checks. Each property is tried on some `numRuns` attempts. */
export function describeInvariants(numRuns: number) {
  const settings = { seed: 7, numRuns, endOnFailure: true };
  describe.each(Object.entries(families))('%s checks', (_, attempts) => {
    test('hiding an interval behind a gap never turns a non-pass into a pass', () => {
      const tried = { passing: 0, failing: 0 };
      const property = fc.property(attempts, fc.array(intervals, { minLength: 6, maxLength: 6 }), (attempt, hidden) => {
        const earned = passesOf(attempt);
        if (earned.length > 0) tried.passing += 1;
        if (earned.length === attempt.steps.length) return;
        tried.failing += 1;
        for (const [at, length] of hidden) {
          const from = kinds.length + (at % (attempt.entries.length - kinds.length));
          const to = Math.min(attempt.entries.length, from + length);
          const passes = passesOf({ ...attempt, ...hide(attempt, from, to) });
          expect(earned, `with entries ${from} to ${to} hidden`).toEqual(expect.arrayContaining(passes));
        }
      });
      fc.assert(property, { ...settings, numRuns: 2 * numRuns });
      expect(Math.min(tried.passing, tried.failing)).toBeGreaterThan(numRuns / 10);
    });

    test('duplicated events and unrelated objects change nothing', () => {
      const property = fc.property(attempts, fc.integer({ min: 1, max: 9 }), (attempt, every) => {
        const entries = attempt.entries.flatMap((entry, index) => [
          entry,
          ...(index % every === 0 ? [structuredClone(entry)] : []),
          ...(index % 20 === every + 8 ? noise(entry.t) : []),
        ]);
        expect(verdictsOf({ ...attempt, entries })).toEqual(verdictsOf(attempt));
      });
      fc.assert(property, settings);
    });

    test('regrading the file gives every verdict that a watched live run gave, at the same entry', async () => {
      const file = join(scratchDir(), 'recording.jsonl');
      const told = (story: Story) => JSON.stringify([...story.grading.verdicts]);
      const property = fc.asyncProperty(attempts, async ({ steps, timing, entries }) => {
        const lab = labOf('lab', { steps });
        const [story, writer] = [new Story(lab, headerOf(timing)), new RecordingWriter(file)];
        writer.write(headerOf(timing));
        const live = entries.map((entry, index) => {
          writer.write(entry);
          story.apply(entry);
          // Only a live run has a screen that asks these.
          if (index % 10 === 0) void [story.window, story.grading.subject && explainScaling(story.grading.subject)];
          return told(story);
        });
        writer.close();
        const again: string[] = [];
        await regrade(
          file,
          () => lab,
          (replayed) => again.push(told(replayed)),
        );
        expect(again).toEqual(live);
      });
      await fc.assert(property, { ...settings, numRuns: numRuns / 4 });
    });
  });
}
