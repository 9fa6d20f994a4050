import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse, stringify } from 'yaml';
import { homeEnv } from '../../runner/clusters/home-env.ts';
import type { Proof } from '../../runner/play/proofs.ts';
import { packagePath } from '../../runner/support/paths.ts';
import { shellWord } from '../../runner/support/shell-word.ts';
import { upWithLab } from '../cluster/ours.ts';
import type { Outcome } from './outcome.ts';

export const testFile = packagePath('bench', 'chainsaw', 'chainsaw-test.yaml');

interface Report {
  tests: { steps: { name: string; operations?: { type: string; failure?: { error: string } }[] }[] }[];
}

/** How Chainsaw words an assertion that does not hold, as against one that it could not evaluate. */
const mismatch = /Invalid value|Required value|actual resource|resource matches expectation/;

/** What the learner does at each step, as under `scalelab test`: solutions, then the wrong answer, then nothing. */
function playsOf({ lab, step, answer }: Proof): { id: string; play: string }[] {
  const steps = step ? lab.steps.slice(0, lab.steps.indexOf(step) + 1) : lab.steps;
  const from = answer ? steps.findIndex(({ id }) => id === answer.from) : steps.length;
  return steps.map(({ id, solution }, index) => ({
    id,
    play: (index < from ? solution : index === from && answer?.play) || 'true',
  }));
}

/** The test ends with the step that the answer is wrong for: a later one would fail only because nobody played it. */
async function writeTest(dir: string, proof: Proof, kubeconfig: string): Promise<void> {
  const plays = playsOf(proof);
  const test = parse(await readFile(testFile, 'utf8'));
  test.spec.steps = test.spec.steps.slice(0, plays.length);
  await writeFile(join(dir, 'chainsaw-test.yaml'), stringify(test, { aliasDuplicateObjects: false }));
  await mkdir(join(dir, 'play'));
  // Chainsaw gives scripts a kubeconfig of its own, which names no namespace and which load.sh would refuse.
  const head = `set -e\nexport KUBECONFIG=${shellWord(kubeconfig)}`;
  for (const { id, play } of plays) await writeFile(join(dir, 'play', id), `${head}\n${play}\n`);
}

function outcomeOf(report: Report, proof: Proof): Outcome {
  const steps = report.tests.flatMap((test) => test.steps);
  const from = steps.findIndex(({ name }) => name === proof.answer?.from);
  for (const [index, { name, operations = [] }] of steps.entries()) {
    const { type, failure } = operations.find((operation) => operation.failure) ?? {};
    if (!failure) continue;
    const wasPlayed = !proof.answer || (from >= 0 && index >= from);
    const isJudgement = wasPlayed && type !== 'script' && mismatch.test(failure.error);
    return { status: isJudgement ? 'rejected' : 'broken', step: name, message: failure.error };
  }
  const isWhole = steps.length === playsOf(proof).length;
  return { status: isWhole ? 'accepted' : 'broken', message: `${steps.length} steps ran` };
}

export async function underChainsaw(proof: Proof, home: string, cancelSignal: AbortSignal): Promise<Outcome> {
  const [cwd, env] = [await upWithLab(home, cancelSignal), homeEnv(home)];
  await writeTest(cwd, proof, env.KUBECONFIG ?? '');
  const args = ['test', '--no-color', '--report-format=JSON', '--report-name=report'];
  const { all, failed } = await execa('chainsaw', args, { cwd, env, cancelSignal, all: true, reject: false });
  cancelSignal.throwIfAborted();
  const report = await readFile(join(cwd, 'report.json'), 'utf8').catch(() => undefined);
  const outcome = report ? outcomeOf(JSON.parse(report), proof) : undefined;
  return outcome && failed === (outcome.status !== 'accepted') ? outcome : { status: 'broken', message: all };
}
