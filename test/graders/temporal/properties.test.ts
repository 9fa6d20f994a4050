import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fast, hide, kinds } from '../lab.ts';
import { rollingUpdate, Tape, verdictOf } from './tape.ts';

const settings = { seed: 4, numRuns: 300 };
const checks = fc.constantFrom(
  rollingUpdate,
  '{ of: deploy/web, always: self.status.readyReplicas >= 3, for: 6 }',
  '{ of: deploy/web, when: self.status.readyReplicas < 3, eventually: self.status.readyReplicas == 4, within: 4 }',
  'of: deploy/web\nwhen: self.status.updatedReplicas == 0\neventually: rolledOut(self)\nwithin: 9\nthen: { eventually: self.status.readyReplicas == 4, within: 5, for: 1 }',
  'of: pods for deploy/web\nnever: self.exists(p, !ready(p))\nfor: 4',
);
const podName = fc.constantFrom('a', 'b', 'c');
const moves = fc.oneof(
  fc.integer({ min: 1, max: 4 }).map((seconds) => (tape) => tape.wait(seconds)),
  fc.constantFrom(0, 2, 3, 4).map((ready) => (tape) => tape.web({ ready })),
  fc.integer({ min: 1, max: 9 }).map((version) => (tape) => tape.web({ version, updated: 0 })),
  fc.constant((tape) => tape.web({ ready: 3, updated: 3 })),
  fc.constant((tape) => tape.web({}, 'delete').web({ uid: `uid-${tape.entries.length}` })),
  fc.tuple(podName, fc.boolean()).map((pod) => (tape) => tape.pod(...pod)),
  podName.map((name) => (tape) => tape.put('Pod', name, {}, 'delete')),
);
const recordings = fc
  .array(moves, { minLength: 5, maxLength: 30, size: 'max' })
  .map((all) => all.reduce((tape, move) => move(tape), new Tape().web()).entries);

test('hiding part of a recording never creates a pass', () => {
  let passes = 0;
  const property = fc.property(checks, recordings, fc.nat(), fc.nat(6), (check, entries, at, length) => {
    const from = kinds.length + (at % (entries.length - kinds.length));
    const hidden = hide({ timing: fast, entries }, from, Math.min(from + length, entries.length));
    if (verdictOf(check, hidden.entries).status !== 'passed') return;
    passes += 1;
    expect(verdictOf(check, entries).status).toBe('passed');
  });
  fc.assert(property, settings);
  expect(passes).toBeGreaterThan(20);
});

test('duplicates and unrelated objects change nothing', () => {
  const property = fc.property(checks, recordings, (check, entries) => {
    const noisy = entries.flatMap((entry, index) => {
      const metadata = { name: 'other', uid: 'other', resourceVersion: `${index}`, labels: { app: 'other' } };
      const others = ['Pod', 'Deployment'].map((kind) => ({ t: entry.t, type: 'put', object: { kind, metadata } }));
      return [entry, structuredClone(entry), ...others];
    });
    expect(verdictOf(check, noisy)).toEqual(verdictOf(check, entries));
  });
  fc.assert(property, { ...settings, numRuns: 100 });
});

test('a list that is followed member by member gives what a pass over it gives', () => {
  const sweeps = fc.constantFrom(
    '.all(p, ready(p))',
    '.exists(p, !ready(p) || p.nope)',
    '.filter(p, ready(p)).size() == 2',
  );
  const property = fc.property(sweeps, recordings, (sweep, entries) => {
    const status = (list: string) => verdictOf(`of: pods\nnever: ${list}${sweep}\nfor: 3`, entries).status;
    expect(status('self')).toBe(status('self.map(p, p)'));
  });
  fc.assert(property, { ...settings, numRuns: 100 });
});
