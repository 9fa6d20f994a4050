// Times lab 05 on stock kind and under scalelab, and prints one table. docs/benchmarks.md has the method.
import { Command, InvalidArgumentError, Option } from 'commander';
import { interruptSignal } from '../../runner/cli/interrupt.ts';
import { messageOf } from '../../runner/support/errors.ts';
import { printTable } from '../table.ts';
import { firstReading, testOnEmbedded, testOnKind } from './ours.ts';
import { type Results, tableOf } from './report.ts';
import { inNewHome, type Scenario, scalelab } from './scenario.ts';
import { stock } from './stock.ts';
import { tui } from './tui.ts';

const scenarios: { name: string; backend: 'kind' | 'embedded'; run: Scenario }[] = [
  { name: 'stock', backend: 'kind', run: stock(false) },
  { name: 'stock-stopped', backend: 'kind', run: stock(true) },
  { name: 'embedded', backend: 'embedded', run: testOnEmbedded },
  { name: 'kind', backend: 'kind', run: testOnKind },
  { name: 'first-reading', backend: 'embedded', run: firstReading },
  { name: 'tui', backend: 'embedded', run: tui },
];
const names = scenarios.map(({ name }) => name);

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

const { runs, only = names } = new Command('npm run bench --')
  .option('--runs <N>', 'how many rounds to run', count, 1)
  .addOption(new Option('--only <NAME...>', 'run only these').choices(names))
  .parse()
  .opts<{ runs: number; only?: string[] }>();

const chosen = scenarios.filter(({ name }) => only.includes(name));
const results: Results = new Map();
const signal = interruptSignal();

try {
  for (const backend of new Set(chosen.map((scenario) => scenario.backend))) {
    console.error(`Starting the ${backend} cluster once, so that no download is timed`);
    await inNewHome((home) => scalelab(home, ['up', '--backend', backend], signal));
  }
  // The scenarios take turns, so that a change in the machine's load falls on all of them.
  for (let round = 1; round <= runs; round += 1) {
    for (const { name, run } of chosen) {
      console.error(`Round ${round} of ${runs}: ${name}`);
      const samples = await inNewHome((home) => run(home, signal));
      results.set(name, [...(results.get(name) ?? []), samples]);
    }
  }
} catch (error) {
  console.error(signal.aborted ? 'Stopped before the end.' : messageOf(error));
  process.exitCode = 1;
}
if (results.size > 0) printTable(tableOf(results));
