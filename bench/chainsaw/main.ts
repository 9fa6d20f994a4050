// Plays lab 05's solution and wrong answers under Chainsaw and under scalelab. docs/benchmarks.md has the method.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { interruptSignal } from '../../runner/cli/interrupt.ts';
import { findLab } from '../../runner/course/course.ts';
import { type Proof, selectProofs } from '../../runner/play/proofs.ts';
import { messageOf } from '../../runner/support/errors.ts';
import { inNewHome, stopwatch } from '../cluster/scenario.ts';
import { printTable } from '../table.ts';
import { testFile, underChainsaw } from './chainsaw.ts';
import type { Outcome } from './outcome.ts';
import { underScalelab } from './scalelab.ts';

type Run = Outcome & { proof: Proof; seconds: number };

const command = new Command('npm run bench:chainsaw --')
  .option('--only <TEXT>', 'play only the answers whose name holds this text')
  .parse();
const lab = findLab('05');
const proofs = selectProofs([lab], { backend: 'embedded', wrong: true, match: command.opts().only }).filter(
  ({ kind }) => kind !== 'right',
);
if (proofs.length === 0) command.error("No answer has that in its name. Give a step's id, or part of an answer's why.");
await execa('chainsaw', ['version']).catch(() =>
  command.error('Chainsaw is not on the PATH. docs/benchmarks.md says how to install it.'),
);

const tools = [
  { name: 'Chainsaw', play: underChainsaw, file: testFile, runs: [] as Run[] },
  { name: 'scalelab', play: underScalelab, file: join(lab.dir, 'lab.yaml'), runs: [] as Run[] },
];
const signal = interruptSignal();

try {
  for (const proof of proofs) {
    for (const { name, play, runs } of tools) {
      const elapsed = stopwatch();
      const outcome = await inNewHome(async (home) => ({ ...(await play(proof, home, signal)), seconds: elapsed() }));
      runs.push({ ...outcome, proof });
      console.error(`${name}, ${proof.name}: ${outcome.status}\n${outcome.message.replace(/^/gm, '    ')}`);
      if (outcome.status === 'broken') process.exitCode = 1;
    }
  }
} catch (error) {
  command.error(signal.aborted ? 'Stopped before the end.' : messageOf(error));
}

const row = (what: string, cell: (tool: (typeof tools)[number]) => string): string[] => [what, ...tools.map(cell)];
const describe = ({ status, step, seconds }: Run): string =>
  `${status}${step ? ` at ${step}` : ''}, ${seconds.toFixed(0)} s`;
const wrongOf = (runs: Run[]): Run[] => runs.filter(({ proof }) => proof.kind === 'wrong');
const countOf = (runs: Run[], counts: (run: Run) => boolean): string =>
  `${wrongOf(runs).filter((run) => run.status === 'rejected' && counts(run)).length} of ${wrongOf(runs).length}`;

printTable([
  row('answer', ({ name }) => name),
  ...proofs.map((proof, index) =>
    row(proof.name, ({ runs }) =>
      runs
        .slice(index, index + 1)
        .map(describe)
        .join(),
    ),
  ),
  row('wrong answers rejected', ({ runs }) => countOf(runs, () => true)),
  row('by the step that they are wrong for', ({ runs }) => countOf(runs, ({ step, proof }) => step === proof.step?.id)),
  row(
    'time for the wrong answers',
    ({ runs }) =>
      `${wrongOf(runs)
        .reduce((sum, run) => sum + run.seconds, 0)
        .toFixed(0)} s`,
  ),
  row('lines, less blanks and comments', ({ file }) => `${readFileSync(file, 'utf8').match(/^ *[^\s#]/gm)?.length}`),
]);
