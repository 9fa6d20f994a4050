// A slice runs with the other tests. For the whole: DECISIONS=3000 npx vitest run test/differential
import { beforeAll, expect, test } from 'vitest';
import * as model from '../../graders/model/index.ts';
import { branches, compare } from './compare.ts';
import { mutants, mutate } from './mutants.ts';
import { recordRound } from './record.ts';

const wanted = Number(process.env.DECISIONS ?? 0);
const firstSeed = Number(process.env.SEED ?? 1);
const size = wanted ? { timed: 48, untimed: 120 } : { timed: 12, untimed: 36 };
const flagSets = [
  { ...model.defaultFlags, downscaleStabilization: 3 },
  model.defaultFlags,
  { tolerance: 0.05, downscaleStabilization: 0, cpuInitializationPeriod: 1800, initialReadinessDelay: 10 },
];

const transcripts = [];
let result: ReturnType<typeof compare>;

beforeAll(async () => {
  let seed = firstSeed;
  do {
    transcripts.push(...(await recordRound({ seed, flags: flagSets[(seed - 1) % flagSets.length], ...size })));
    result = compare(model, transcripts);
    seed += 1;
  } while (result.equal.length < wanted && result.different.length === 0);
  const { equal, different, nearEdge, afterEdge } = result;
  console.log(
    `Seeds ${firstSeed} to ${seed - 1}: ${equal.length} decisions equal, ${different.length} different.`,
    `Not compared: ${nearEdge} too near the edge of a window or period, and ${afterEdge} that followed those.`,
  );
  if (wanted) console.table(Object.fromEntries(Object.entries(branches(equal)).sort()));
}, 0);

test('the model decides as the real controller does', () => {
  const [first] = result.different;
  const where = `${first?.namespace}, pass ${first?.pass}: ${JSON.stringify(first?.situation)}`;
  expect(first?.model, where).toEqual(first?.controller);
});

// These come from scenarios without short windows, so a slow machine cannot take them away.
test('every type of metric and target was compared', () => {
  expect(Object.keys(branches(result.equal))).toEqual(
    expect.arrayContaining([
      ...['Resource', 'ContainerResource'].flatMap((type) => [`${type} Utilization`, `${type} AverageValue`]),
      ...['Object', 'External'].flatMap((type) => [`${type} Value`, `${type} AverageValue`]),
      'Pods AverageValue',
      'ScaleUpLimit',
      'ScaleDownLimit',
      'ScaleDownStabilized',
    ]),
  );
});

// Only the whole run is sure to meet the rarer mistakes.
const common = ['ratio times the spec', 'an average over the spec', 'Min taken for Max'];

test.each(wanted ? Object.keys(mutants) : common)('a model with a mistake fails: %s', async (name) => {
  const mutant = await mutate(mutants[name]);
  const differs = (candidate, transcript) => compare(candidate, [transcript]).different.length > 0;
  expect(transcripts.some((each) => differs(mutant, each) && !differs(model, each))).toBe(true);
});

test('every mutant still fits the source', async () => {
  for (const mutant of Object.values(mutants)) await expect(mutate(mutant)).resolves.toHaveProperty('decide');
});
