import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tape } from './tape.ts';

const of = 'deployment/hello';
const idle = () =>
  new Tape({ drained: { of, metrics: [{ type: 'External', name: 'queue_depth', averageValue: 10 }] } })
    .hpa({ depth: 10, cpu: 50 })
    .pass({ depth: 0, cpu: 5 })
    .queue(0);
const risen = (tape = idle()) => tape.queue(60, 'w1').pass({ depth: 60, cpu: 5 }, 4);
const finish = (tape) => tape.queue(20, 'w1', 'w2').queue(0, 'w3');

test('a backlog counts from its size on', () => {
  const tape = new Tape({ backlogged: of });
  expect([tape.queue(29).outcome, tape.queue(30).outcome]).toEqual(['pending no-backlog', 'passed']);
});

test("a drained backlog is told in the learner's figures", () => {
  expect(finish(risen()).verdict.seen).toBe(
    'the External metric queue_depth took the count from 1 to 4, and 3 workers emptied a backlog of 60 jobs in 3 s',
  );
});

test.each([
  ['jobs are left', () => risen().queue(1, 'w1', 'w2'), 'pending draining...'],
  ['the count falls before the last job', () => risen().queue(5, 'w2').pass({ depth: 1 }, 1).queue(0, 'w1'), 'passed'],
  ['the queue is replaced', () => risen().queue(50, 'w2').replaceQueue().queue(0), 'failed queue-lost'],
  ['a few jobs follow that', () => finish(risen().replaceQueue()), 'failed queue-lost'],
  ['a whole backlog follows that', () => finish(risen().replaceQueue().queue(40)), 'passed'],
  ['its container restarts', () => risen().queue(50, 'w2').restartQueue().queue(0), 'inconclusive queue-restarted'],
  ['the count is set by hand', () => finish(idle().queue(60).scale(4)), 'failed by-hand'],
  ['the HPA adds to that', () => finish(risen(idle().scale(3))), 'failed by-hand'],
  ['that was undone first', () => finish(risen(idle().scale(3).scale(1))), 'passed'],
  ['the minimum raises it', () => finish(idle().queue(60).pass({}, 4)), 'failed by-bounds'],
  ['CPU raises it', () => finish(idle().queue(60).pass({ depth: 12, cpu: 200 }, 4)), 'pending no-backlog'],
  ['a stranger helps', () => finish(risen().queue(40, 'helper')), 'failed other-workers'],
  ['the old worker does it all', () => risen().queue(0, 'w1'), 'pending no-backlog'],
  ['the end is unseen', () => risen().queue(50, 'w2').gap().queue(0), 'inconclusive gap'],
  ['the queue falls silent', () => risen().wait(60), 'inconclusive queue-silent'],
  ['no job is finished', () => risen().wait(60).queue(60), 'inconclusive workers-idle'],
])('when %s', (_, play, outcome) => {
  expect(play().outcome).toBe(outcome);
});

test('no backlog passes that a cheat or a gap touched, and every other does', () => {
  const spoilers = [
    (tape) => tape.replaceQueue(),
    (tape) => tape.restartQueue(),
    (tape) => tape.scale(5),
    (tape) => tape.gap(),
  ];
  const depths = fc.array(fc.integer({ min: 1, max: 29 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(depths, fc.nat(), fc.option(fc.constantFrom(...spoilers)), (rest, at, spoil) => {
    const tape = risen();
    for (const [index, depth] of rest.entries()) {
      if (index === at % rest.length) spoil?.(tape);
      tape.queue(depth, 'w1', 'w2');
    }
    expect(tape.queue(0, 'w3').outcome === 'passed').toBe(!spoil);
  });
  fc.assert(property, { seed: 11 });
});
