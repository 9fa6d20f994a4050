import { expect, test } from 'vitest';
import { fast, hide } from '../lab.ts';
import { rollingUpdate, Tape, verdictOf } from './tape.ts';

const begun = () => new Tape().web().wait(5).web({ version: 2, updated: 0 }).wait(5);

test('a rolling update passes only once it has been seen from start to end', () => {
  expect(new Tape().web().wait(100).outcome(rollingUpdate)).toBe('pending not-started');
  expect(begun().outcome(rollingUpdate)).toBe('pending not-met...');
  expect(begun().web({ updated: 3 }).outcome(rollingUpdate)).toBe('passed');
});

test('a dip fails the try however short it is, and the next update is another try', () => {
  const tape = begun().web({ ready: 2 }).web({ ready: 3, updated: 3 });
  expect(tape.outcome(rollingUpdate)).toBe('failed broken');
  expect(tape.message(rollingUpdate)).toContain('5 s after the start, self.status.readyReplicas is 2');
  expect(tape.web({ version: 3, updated: 0 }).web({ updated: 3 }).outcome(rollingUpdate)).toBe('passed');
});

test('no Ready pod at all, a late end and a replaced object each fail', () => {
  expect(begun().web({ ready: 0 }).outcome(rollingUpdate)).toBe('failed broken');
  expect(begun().wait(56).web({ updated: 3 }).outcome(rollingUpdate)).toBe('failed not-met');
  const replaced = begun().web({}, 'delete').web({ uid: 'second', version: 3, updated: 3 });
  expect(replaced.outcome(rollingUpdate)).toBe('failed deleted');
});

test.each([
  ['the start', 12, 14],
  ['the middle', 16, 18],
])('a gap over %s is inconclusive', (_, from, to) => {
  const { entries } = begun().web({ updated: 3 });
  expect(verdictOf(rollingUpdate, hide({ timing: fast, entries }, from, to).entries)).toMatchObject({
    status: 'inconclusive',
    reason: 'gap',
    moving: false,
  });
});

test('never lasts for its time from the start', () => {
  const check = '{ of: deploy/web, when: self.spec.template.version == 2, never: self.spec.replicas > 3, for: 10 }';
  expect(begun().wait(4).outcome(check)).toBe('pending holding...');
  expect(begun().wait(5).outcome(check)).toBe('passed');
  expect(begun().web({ replicas: 4 }).web({ replicas: 3 }).wait(60).outcome(check)).toBe('failed broken');
});

test('stages come in order, each within its own deadline', () => {
  const check = `
of: deploy/web
when: self.spec.template.version == 2
eventually: self.spec.replicas == 5
within: 10
then: { eventually: self.status.readyReplicas == 1, within: 20 }`;
  expect(begun().web({ replicas: 5 }).wait(20).web({ ready: 1 }).outcome(check)).toBe('passed');
  expect(begun().web({ replicas: 5 }).wait(21).web({ ready: 1 }).outcome(check)).toBe('failed not-met');
  expect(begun().web({ ready: 1 }).web({ replicas: 5 }).wait(21).outcome(check)).toBe('failed too-early');
});
