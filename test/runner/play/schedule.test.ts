import fc from 'fast-check';
import { expect, test } from 'vitest';
import { selectProofs, titleOf } from '../../../runner/play/proofs.ts';
import { shardOf, weightOf } from '../../../runner/play/schedule.ts';
import { labOf, stepOf } from '../../helpers/labs.ts';

const shape = fc.record({ minutes: fc.integer({ min: 1, max: 40 }), alone: fc.boolean(), needsCluster: fc.boolean() });
const steps = ['one', 'two', 'three'].map((id) => stepOf(id, { only: [], wrong: [{ why: 'a' }, { why: 'b' }] }));

test('shards hold every proof once, are balanced, and do not depend on the order of the labs', () => {
  const property = fc.property(fc.array(shape, { minLength: 1 }), fc.integer({ min: 1, max: 12 }), (shapes, count) => {
    const labs = shapes.map((rest, index) => labOf(`lab-${index}`, { ...rest, dir: `/${index}`, right: [], steps }));
    const proofs = selectProofs(labs, { backend: 'embedded', wrong: true });
    const split = (all) => Array.from({ length: count }, (_, index) => shardOf(all, { index: index + 1, count }));
    const titles = (some) => some.map(titleOf).sort();
    const shards = split(proofs);
    expect(titles(shards.flat())).toEqual(titles(proofs));
    expect(split(proofs.toReversed()).map(titles)).toEqual(shards.map(titles));
    const loads = shards.map((shard) => shard.reduce((sum, proof) => sum + weightOf(proof), 0));
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(...proofs.map(weightOf)) + 1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
