// Times every command that needs no cluster, and prints one table: npm run bench:commands [-- TEXT...]
// With TEXT, only the cases whose name holds it are run, beside those that they are compared with.
import { rmSync } from 'node:fs';
import { printTable } from '../table.ts';
import { cases } from './cases.js';
import { scratch } from './inputs.js';

const texts = process.argv.slice(2);
const named = cases.filter(({ name }) => texts.length === 0 || texts.some((text) => name.includes(text)));
const chosen = cases.filter((one) => named.includes(one) || named.some(({ base }) => base === one));
const samples = new Map(chosen.map((one) => [one, []]));

try {
  // The cases take turns, so that a change in the machine's load falls on all of them.
  for (let round = 0; chosen.some(({ runs }) => round < runs); round += 1) {
    for (const one of chosen) if (round < one.runs) samples.get(one).push(await one.run());
  }
} finally {
  rmSync(scratch, { recursive: true });
}

function median(one, figure) {
  const sorted = samples.get(one).toSorted((a, b) => a[figure] - b[figure]);
  return sorted[sorted.length >> 1][figure];
}

function rowOf(one) {
  const { name, runs, base, most, mostMs } = one;
  const ratio = (figure) => base && median(one, figure) / median(base, figure);
  const target = most ? `${most} times` : mostMs && `${mostMs} ms`;
  const isMet = most ? ratio('wall') <= most : median(one, 'wall') <= mostMs;
  const figures = ['wall', 'cpu'].flatMap((figure) => [median(one, figure).toFixed(0), ratio(figure)?.toFixed(1)]);
  return [name, runs, ...figures, base?.name, target && `${target}: ${isMet ? 'met' : 'MISSED'}`];
}

const heads = ['case', 'runs', 'ms', 'ratio', 'CPU ms', 'CPU ratio', 'against', 'target'];
printTable([heads, ...chosen.map(rowOf)].map((row) => row.map((cell) => String(cell ?? ''))));
