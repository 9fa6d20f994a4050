import type { Samples } from './scenario.ts';

export type Results = Map<string, Samples[]>;
type Figure = keyof Samples;

interface Row {
  what: string;
  scenario: string;
  figure: Figure;
  /** How many times smaller than stock's it should be. */
  times?: number;
  most?: number;
}

const units: Record<Figure, [unit: string, digits: number]> = {
  seconds: [' s', 1],
  firstReading: [' s', 1],
  mebibytes: [' MiB', 0],
  verdictMs: [' ms', 0],
  cpuPercent: ['%', 1],
};

const rows: Row[] = [
  { what: 'lab 05, stock, 90 s of load', scenario: 'stock', figure: 'seconds' },
  { what: 'lab 05, stock, load stopped once bounded', scenario: 'stock-stopped', figure: 'seconds' },
  { what: '`test 05`, kind', scenario: 'kind', figure: 'seconds', times: 2 },
  { what: '`test 05`, embedded', scenario: 'embedded', figure: 'seconds', times: 5 },
  { what: 'first HPA reading, stock', scenario: 'stock', figure: 'firstReading' },
  { what: 'first HPA reading, embedded', scenario: 'first-reading', figure: 'firstReading', times: 10 },
  { what: 'peak memory, stock', scenario: 'stock', figure: 'mebibytes' },
  { what: 'peak memory, embedded', scenario: 'embedded', figure: 'mebibytes', times: 1 },
  { what: 'deciding event to verdict on screen', scenario: 'tui', figure: 'verdictMs', most: 100 },
  { what: "the TUI's share of a core while it waits", scenario: 'tui', figure: 'cpuPercent', most: 3 },
];

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

function cellsOf({ what, scenario, figure, times, most }: Row, results: Results): string[][] {
  const samplesOf = (name: string): number[] => results.get(name)?.flatMap((run) => run[figure] ?? []) ?? [];
  const samples = samplesOf(scenario);
  if (samples.length === 0) return [];
  const [unit, digits] = units[figure];
  const value = median(samples);
  const gain = scenario === 'stock' ? undefined : median(samplesOf('stock')) / value;
  const verdict = (isMet: boolean): string => (isMet ? 'met' : 'MISSED');
  const ofStock = times && `${times}×: ${gain ? verdict(gain >= times) : 'needs stock'}`;
  const target = ofStock || (most && `${most}${unit}: ${verdict(value <= most)}`) || '';
  const range = [Math.min(...samples), Math.max(...samples)].map((end) => end.toFixed(digits)).join(' to ');
  return [[what, value.toFixed(digits) + unit, range, `${samples.length}`, gain ? `${gain.toFixed(2)}×` : '', target]];
}

export const tableOf = (results: Results): string[][] => [
  ['what', 'median', 'range', 'samples', 'gain on stock', 'target'],
  ...rows.flatMap((row) => cellsOf(row, results)),
];
