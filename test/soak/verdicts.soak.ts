// Lab 05's solution and its wrong answers, many times over, on a quiet machine and on a busy one.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { findLab } from '../../runner/course/course.ts';
import { selectProofs, titleOf } from '../../runner/play/proofs.ts';
import { prove } from '../../runner/play/prove.ts';
import { rehearsalDefaults } from '../../runner/play/rehearse.ts';

/** Of the solution, and as many again of wrong answers. */
const runs = Number(process.env.SOAK_RUNS ?? 50);
/** Under load a cluster needs about half a core. With less, every run that needs its load is inconclusive. */
const jobsBeside = (busyCores) => (busyCores > 0 ? 2 : 4);
const burners = Number(process.env.SOAK_BURNERS ?? availableParallelism());
const limitMs = runs * 180_000 + 300_000;

const proofs = selectProofs([findLab('05')], { backend: 'embedded', wrong: true });
const [solution] = proofs;
const wrong = proofs.filter(({ kind }) => kind === 'wrong');
// Copies, because results are kept by proof.
const pairs = Array.from({ length: runs }, (_, index) => [{ ...solution }, { ...wrong[index % wrong.length] }]);

/** Keeps a core busy until it is killed, its parent has gone or its time is up. A session of its own gets it a full share. */
const burn = () =>
  execa(process.execPath, ['-e', `while (process.ppid === ${process.pid} && performance.now() < ${limitMs});`], {
    detached: true,
    reject: false,
  });

function outcomeOf({ proof, status, steps }) {
  if (status !== 'failed') return status === 'passed' ? 'right' : 'inconclusive';
  const judged = steps.find(({ step }) => step.id === proof.step?.id);
  // A wrong answer that is refused for something that the learner did not do is a false fail too.
  return judged?.verdict.status === 'passed' ? 'false pass' : 'false fail';
}

async function play(chosen, busyCores) {
  const burning = Array.from({ length: busyCores }, burn);
  const options = {
    ...rehearsalDefaults,
    timeoutSeconds: 400,
    jobs: jobsBeside(busyCores),
    report() {},
    signal: AbortSignal.timeout(limitMs),
  };
  try {
    const results = await prove(chosen.flat(), options, (result) => {
      const detail = result.status === 'passed' ? '' : `\n  ${result.message}\n  ${result.evidence}`;
      console.log(`${outcomeOf(result)}: ${titleOf(result.proof)} (${result.seconds} s, ${busyCores} busy)${detail}`);
    });
    return results.map((result) => ({ group: `${result.proof.kind}, ${busyCores} busy`, outcome: outcomeOf(result) }));
  } finally {
    for (const burner of burning) burner.kill('SIGKILL');
    await Promise.all(burning);
  }
}

test('no false pass, no false fail, and at most 2 in 100 inconclusive', { timeout: 2 * limitMs }, async () => {
  const home = mkdtempSync(join(tmpdir(), 'scalelab-verdicts-'));
  vi.stubEnv('SCALELAB_HOME', home);
  const half = Math.ceil(runs / 2);
  const results = [...(await play(pairs.slice(0, half), 0)), ...(await play(pairs.slice(half), burners))];

  const counts = {};
  for (const { group, outcome } of results) {
    for (const row of [group, 'all']) {
      counts[row] ??= { right: 0, 'false pass': 0, 'false fail': 0, inconclusive: 0 };
      counts[row][outcome] += 1;
    }
  }
  for (const [row, count] of Object.entries(counts)) console.log(row, JSON.stringify(count));
  // Otherwise the home holds the evidence.
  if (counts.all.right === results.length) rmSync(home, { recursive: true });
  expect(results).toHaveLength(2 * runs);
  expect(counts.all).toMatchObject({ 'false pass': 0, 'false fail': 0 });
  expect(counts.all.inconclusive).toBeLessThanOrEqual(0.02 * results.length);
});
