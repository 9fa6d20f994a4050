import fc from 'fast-check';
import { rollingUpdate, Tape } from './tape.ts';

export const checks = fc.constantFrom(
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
export const recordings = fc
  .array(moves, { minLength: 5, maxLength: 30, size: 'max' })
  .map((all) => all.reduce((tape, move) => move(tape), new Tape().web()).entries);
