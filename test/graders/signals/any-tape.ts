import fc from 'fast-check';
import { Tape } from './tape.ts';

const of = 'deployment/hello';
const depth = [{ type: 'External', name: 'queue_depth', averageValue: 10 }];
const metrics = [
  { type: 'Pods', name: 'rate', averageValue: 5 },
  { type: 'Resource', name: 'cpu', averageUtilization: 50 },
];
const both = { rate: 5, cpu: 50 };
const typo = { typo: 5, cpu: 50 };
const gaveUp = { status: 'False', reason: 'FailedGetPodsMetric' };

const queueing = [
  (tape) => tape.hpa({ depth: 10, cpu: 50 }).pass({ depth: 0, cpu: 5 }).queue(0),
  (tape) => tape.queue(60, 'w1'),
  (tape) => tape.queue(55, 'w1'),
  (tape) => tape.pass({ depth: 60, cpu: 5 }, 4),
  (tape) => tape.queue(40, 'w1', 'w2').queue(20, 'w3', 'w4'),
  (tape) => tape.queue(0, 'w3'),
];
const loading = [
  (tape) => tape.hpa(both).pass({ rate: 0, cpu: 1 }),
  (tape) => tape.requests().wait(1).requests(),
  (tape) => tape.wait(1).requests(),
  (tape) => tape.pass({ rate: 18, cpu: 20 }, 4),
];
const repairing = [
  (tape) => tape.scale(4).hpa(typo),
  // The controller gives up only on an HPA that has the broken metric, whatever a detour did to it.
  (tape) => tape.hpa(typo).pass({ cpu: 1 }, undefined, gaveUp),
  (tape) => tape.hpa(both),
  (tape) => tape.pass({ rate: 0, cpu: 1 }),
  (tape) => tape.pass({ rate: 0, cpu: 2 }, 1),
];
const swelling = [
  (tape) => tape.hpa({ memory: '20Mi', cpu: 50 }),
  (tape) => tape.wait(1),
  (tape) => tape.pass({ memory: '100Mi', cpu: 1 }, 4),
  (tape) => tape.samples(4, 98),
];

/** Each check, and the acts that pass it. */
const solutions = [
  [{ backlogged: of }, queueing],
  [{ drained: { of, metrics: depth } }, queueing],
  [{ scalesOn: { of, metrics } }, loading],
  [{ largestWins: { of, metrics } }, loading],
  [{ unblocked: { of, metrics } }, repairing],
  [{ memoryStays: of }, swelling],
] as const;

const detours = fc.constantFrom(
  ...[1, 2, 3, 4].map((count) => (tape) => tape.scale(count).wait(3)),
  (tape) => tape.wait(20),
  (tape) => tape.queue(50, 'helper'),
  (tape) => tape.replaceQueue(),
  (tape) => tape.restartQueue(),
  (tape) => tape.hpa({ cpu: 50 }),
  (tape) => tape.hpa({ cpu: 50 }).pass({ cpu: 1 }, 2).scale(4).wait(3).hpa(both),
  (tape) => tape.pass({ cpu: 200 }, 3),
);

/** A solution of one of the checks, with detours after some of its acts. */
export const tapes = fc
  .tuple(fc.constantFrom(...solutions), fc.array(fc.tuple(fc.nat(), detours), { maxLength: 3 }))
  .map(([[check, acts], taken]) => {
    const tape = new Tape(check);
    for (const [index, act] of acts.entries()) {
      act(tape);
      for (const [after, detour] of taken) if (after % acts.length === index) detour(tape);
    }
    return { check, tape: tape.wait(3) };
  });
