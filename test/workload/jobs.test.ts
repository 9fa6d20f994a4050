import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Jobs, leaseMs } from '../../workload/queue/jobs.ts';

test('an abandoned job goes to another worker, and only its holder can finish it', () => {
  const jobs = new Jobs(1);
  expect([jobs.add(), jobs.add()]).toEqual([true, false]);
  expect([jobs.take('a', 0), jobs.take('b', leaseMs - 1), jobs.take('b', leaseMs)]).toEqual([1, undefined, 1]);
  expect([jobs.finish(1, 'a'), jobs.finish(1, 'b'), jobs.finish(1, 'b')]).toEqual([false, true, false]);
});

test('no job is lost or done twice, and the depth keeps to the capacity', () => {
  const action = fc.tuple(fc.constantFrom('add', 'take', 'finish'), fc.constantFrom('a', 'b'), fc.nat(8));
  const property = fc.property(fc.array(action, { size: 'medium' }), (actions) => {
    const jobs = new Jobs(4);
    let added = 0;
    for (const [index, [verb, worker, id]] of actions.entries()) {
      if (verb === 'add' && jobs.add()) added += 1;
      if (verb === 'take') jobs.take(worker, index * 2000);
      if (verb === 'finish') jobs.finish(id, worker);
      expect(jobs.depth).toBeLessThanOrEqual(4);
      expect(jobs.depth + jobs.done).toBe(added);
    }
  });
  fc.assert(property, { seed: 1 });
});
