import type { ChalkInstance } from 'chalk';
import type { Vitals } from '../../../graders/vitals.ts';
import { clip, widthOf } from '../../markdown/wrap.ts';
import { beside, clamp, dotted, rule, type Size } from './lines.ts';
import { paint } from './paint.ts';

const spanMs = 150_000;
const eighths = ' ▁▂▃▄▅▆▇█';

export interface Column {
  /** A solid bar. */
  value?: number;
  /** A shaded bar behind it. */
  wanted?: number;
  /** Another glyph and colour for that bar. */
  shade?: [string, ChalkInstance];
  /** A dashed line behind both. */
  limit?: number;
  colour: ChalkInstance;
}

/** The sample with the highest `field` in each column's stretch of time, newest on the right. A gap stays empty. */
function resample(vitals: Vitals[], columns: number, field: keyof Vitals): (Vitals | undefined)[] {
  // Two samples a column at least, or a late one would look like a gap.
  const stretchMs = Math.max(2, Math.round(spanMs / columns / 1000)) * 1000;
  const first = Math.floor((vitals.at(-1)?.t ?? 0) / stretchMs) - columns + 1;
  const samples = new Array<Vitals | undefined>(columns).fill(undefined);
  for (const sample of vitals) {
    const column = Math.floor(sample.t / stretchMs) - first;
    if (column >= 0 && (sample[field] ?? -1) >= (samples[column]?.[field] ?? -1)) samples[column] = sample;
  }
  return samples;
}

export function plot(columns: Column[], top: number, height: number, unit: string, gutter: number): string[] {
  const rowsFor = (value = 0): number => (value / top) * height;
  const rowOf = (value?: number): number => (value ? clamp(Math.ceil(rowsFor(value)) - 1, 0, height - 1) : -1);
  const limit = columns.findLast((column) => column.limit !== undefined)?.limit;
  const cell = ({ value, wanted, shade, limit, colour }: Column, row: number): [string, ChalkInstance] => {
    // A known value always leaves a mark, so that an idle app does not look like a gap.
    const level = clamp(Math.round((rowsFor(value) - row) * 8), row === 0 && value !== undefined ? 1 : 0, 8);
    const short = (wanted ?? 0) > (value ?? 0) && row <= rowOf(wanted) && (row > rowOf(value) || row === rowOf(wanted));
    if (short) return shade ?? ['░', paint.yellow];
    if (level > 0) return [eighths.charAt(level), colour];
    return [row === rowOf(limit) ? '╌' : ' ', paint.dim];
  };
  return Array.from({ length: height }, (_, line) => {
    const row = height - 1 - line;
    const mark = row === rowOf(limit) ? limit : line === 0 ? top : undefined;
    const axis = mark === undefined ? '│' : `${Math.round(mark)}${unit}┤`;
    const cells = columns.map((column) => cell(column, row));
    return paint.dim(axis.padStart(gutter).slice(-gutter)) + paintRuns(cells);
  });
}

function paintRuns(cells: [string, ChalkInstance][]): string {
  let line = '';
  let run = '';
  for (const [index, [glyph, colour]] of cells.entries()) {
    run += glyph;
    if (cells[index + 1]?.[1] === colour) continue;
    line += colour(run);
    run = '';
  }
  return line;
}

/** A rule that holds as many of `parts` as fit. */
export function heading(width: number, parts: (string | false)[]): string {
  const label = dotted(...parts);
  return widthOf(label) + 4 > width && parts.length > 2 ? heading(width, parts.slice(0, -1)) : rule(width, label);
}

function cpuChart(vitals: Vitals[], { width, height }: Size): string[] {
  const gutter = 6;
  const { cpu, cpuTarget, load } = vitals.at(-1) ?? {};
  const columns = resample(vitals, Math.max(1, width - gutter), 'cpu').map((sample): Column => {
    const over = (sample?.cpu ?? 0) > (sample?.cpuTarget ?? Number.POSITIVE_INFINITY);
    return { value: sample?.cpu, limit: sample?.cpuTarget ?? cpuTarget, colour: over ? paint.magenta : paint.green };
  });
  const peak = Math.max(1, ...columns.map(({ value = 0, limit = 50 }) => Math.max(value, 2 * limit)));
  const title = heading(width, [
    `CPU ${paint.bold(cpu === undefined ? 'unknown' : `${Math.round(cpu)}%`)}`,
    cpuTarget !== undefined && `target ${cpuTarget}%`,
    !!load && `${Math.round(load)} req/s`,
  ]);
  return [title, ...plot(columns, Math.ceil(peak / 50) * 50, height - 1, '%', gutter)];
}

function replicaChart(vitals: Vitals[], { width, height }: Size): string[] {
  const gutter = 4;
  const { ready, desired, max } = vitals.at(-1) ?? {};
  const columns = resample(vitals, Math.max(1, width - gutter), 'desired').map(
    (sample): Column => ({
      value: sample?.ready,
      wanted: sample?.desired,
      limit: sample?.max ?? max,
      colour: paint.cyan,
    }),
  );
  const peak = Math.max(1, ...columns.map(({ value = 0, wanted = 0, limit = 0 }) => Math.max(value, wanted, limit)));
  const title = heading(width, [
    `${paint.cyan('█')} Ready ${paint.bold(ready ?? '-')}`,
    `${paint.yellow('░')} desired ${paint.bold(desired ?? '-')}`,
    max !== undefined && `max ${max}`,
  ]);
  return [title, ...plot(columns, peak, height - 1, '', gutter)];
}

/** CPU beside replicas, over the last few minutes. The first line holds the figures of now, and can stand alone. */
export function charts(vitals: Vitals[], { width, height }: Size): string[] {
  if (height < 1) return [];
  const half = Math.floor(width / 2);
  const left = cpuChart(vitals, { width: half - 1, height });
  const right = replicaChart(vitals, { width: width - half, height });
  return beside(left, half, right).map((line) => clip(line, width));
}
