import { runSeconds } from '../../../graders/sim/scenario.ts';
import type { SimSettings } from '../../../graders/sim/settings.ts';
import type { Moment } from '../../../graders/sim/simulate.ts';
import { type Column, heading, plot } from '../layout/chart.ts';
import { clamp, type Size } from '../layout/lines.ts';
import { paint } from '../layout/paint.ts';

const gutter = 5;
const narrowBelow = 38;
const over: Column['shade'] = ['x', paint.red];
const spare: Column['shade'] = ['░', paint.dim];

interface Chart {
  legend: (string | false)[];
  unit: string;
  /** The scale reaches at least this high. */
  floor: number;
  /** A column spans many seconds, and shows the one for which this is highest. */
  urgency(moment: Moment): number;
  column(moment: Moment): Column;
}

function chartsOf({ work, signal, target, backlogLimit }: SimSettings, narrow: boolean): Chart[] {
  const traffic: Chart = {
    legend: [
      `${paint.green('█')} Traffic/s`,
      `${paint.red('x')} ${narrow ? 'over' : 'over capacity'}`,
      `${paint.dim('░')} spare`,
    ],
    unit: '',
    floor: 1,
    urgency: ({ traffic, capacity }) => traffic - capacity,
    column: ({ traffic, capacity }) => ({
      value: Math.min(traffic, capacity),
      wanted: Math.max(traffic, capacity),
      shade: traffic > capacity ? over : spare,
      colour: paint.green,
    }),
  };
  const pods: Chart = {
    legend: [`${paint.cyan('█')} ${narrow ? 'Ready' : 'Ready pods'}`, `${paint.yellow('░')} starting`],
    unit: '',
    floor: 4,
    urgency: ({ starting }) => starting,
    column: ({ ready, starting }) => ({ value: ready, wanted: ready + starting, colour: paint.cyan }),
  };
  const backlog: Chart = {
    legend: [`${paint.magenta('█')} Backlog`, `${paint.red('x')} dropping`],
    unit: '',
    floor: Math.min(1000, backlogLimit || 1),
    urgency: ({ backlog, dropped }) => backlog + dropped,
    column: ({ backlog, dropped }) => ({
      value: backlog || undefined,
      wanted: backlog + Math.sign(dropped),
      shade: over,
      colour: paint.magenta,
    }),
  };
  const cpu: Chart = {
    legend: [`${paint.blue('█')} CPU`, signal === 'cpu' && `╌ target ${target}%`],
    unit: '%',
    floor: 100,
    urgency: ({ cpu }) => cpu,
    column: ({ cpu }) => ({ value: cpu, limit: signal === 'cpu' ? target : undefined, colour: paint.blue }),
  };
  return work === 'cpu' ? [traffic, pods, backlog, cpu] : [backlog, cpu, pods, traffic];
}

function draw(chart: Chart, series: Moment[], { width, height }: Size): string[] {
  const edge = (column: number): number => Math.floor((column * series.length) / (width - gutter));
  const columns = Array.from({ length: width - gutter }, (_, index) => {
    const span = series.slice(edge(index), Math.max(edge(index) + 1, edge(index + 1)));
    return chart.column(span.reduce((worst, next) => (chart.urgency(next) > chart.urgency(worst) ? next : worst)));
  });
  const top = Math.max(chart.floor, ...columns.map(({ value = 0, wanted = 0 }) => Math.max(value, wanted)));
  // The gutter has room for four characters, so a high scale counts in thousands.
  const [scale, unit] = top >= 1500 ? [1000, 'k'] : [1, chart.unit];
  const rowOf = (amount = 0): number => Math.ceil((amount / top) * (height - 1));
  const scaled = columns.map(({ value, wanted, ...rest }) => ({
    ...rest,
    value: value && value / scale,
    // A shade takes a whole cell. That is right for a shortage, but spare capacity must not hide the traffic.
    wanted: rest.shade === spare && rowOf(wanted) === rowOf(value) ? 0 : wanted && wanted / scale,
  }));
  return [heading(width, chart.legend), ...plot(scaled, top / scale, height - 1, unit, gutter)];
}

function timeAxis(width: number): string {
  let line = '';
  for (let t = 0; t < runSeconds; t += width < narrowBelow ? 1200 : 600) {
    line = `${line.padEnd(gutter + Math.floor((t * (width - gutter)) / runSeconds))}${t / 60}`;
  }
  return paint.dim(line + `${runSeconds / 60} min`.padStart(width - line.length));
}

/** As many charts as fit above one time axis, with those first that matter most for the kind of work. */
export function simCharts(settings: SimSettings, series: Moment[], { width, height }: Size): string[] {
  const rows = height - 1;
  const count = rows < 6 ? 1 : clamp(Math.floor(rows / 5), 2, 4);
  const edge = (index: number): number => Math.ceil((index * rows) / count);
  const lines = chartsOf(settings, width < narrowBelow)
    .slice(0, count)
    .flatMap((chart, index) => draw(chart, series, { width, height: edge(index + 1) - edge(index) }));
  return [...lines, timeAxis(width)];
}
