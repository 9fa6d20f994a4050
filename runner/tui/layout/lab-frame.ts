import type { Vitals } from '../../../graders/vitals.ts';
import type { StepState } from '../../attempt/state.ts';
import { charts } from './chart.ts';
import { beside, clamp, dotted, fill, indent, more, rule, type Size, shorten } from './lines.ts';
import { paint } from './paint.ts';
import type { Panel } from './panel.ts';
import { stepList, stepStrip } from './steps.ts';

const sidebarFrom = 116;
const sidebarWidth = 36;
const leastText = 4;
const fullChart = 5;

/** A titled text, scrolled to `top`. */
export interface Pane {
  title: string;
  note?: string;
  lines: string[];
  top: number;
  height: number;
}

export interface Rows {
  /** Shared by the panes, each of which spends one on its title. */
  panes: number;
  panel: number;
  chart: number;
}

const hasSidebar = (width: number): boolean => width >= sidebarFrom;
const paneWidth = (width: number): number => (hasSidebar(width) ? width - sidebarWidth : width);

/** Columns for a pane's text, inside its margins. */
export const textWidth = (width: number): number => paneWidth(width) - 2;

/** The verdict comes first, then a few lines of text, then the chart. What is left goes to the text. */
export function shareRows(size: Size, panel: Panel, vitals: Vitals[], chartOpen: boolean): Rows {
  // The header, the strip of steps, the panel's title and the keys.
  const free = size.height - (hasSidebar(size.width) ? 3 : 4);
  const panelRows = Math.min(panel.report.length + panel.actions.length, free - leastText - 1);
  const spare = free - panelRows - leastText - 1;
  // Until there is an autoscaler, the figures alone say all there is to say.
  const worthDrawing = chartOpen && vitals.some((sample) => (sample.cpuTarget ?? sample.max) !== undefined);
  const wanted = size.height >= 36 ? 2 * fullChart - 1 : fullChart;
  const chart = vitals.length === 0 ? 0 : worthDrawing && spare >= wanted ? wanted : clamp(spare, 0, 1);
  return { panes: free - panelRows - chart, panel: panelRows, chart };
}

const below = (pane?: Pane): string => (pane ? more('↓', pane.lines.length - pane.top - pane.height) : '');

function paneLines({ title, note, lines, top, height }: Pane, width: number): string[] {
  return [rule(width, title, dotted(note, more('↑', top))), ...indent(fill(lines.slice(top, top + height), height))];
}

export interface LabFrame {
  size: Size;
  rows: Rows;
  steps: StepState[];
  vitals: Vitals[];
  stepIndex: number;
  header: string;
  panes: Pane[];
  panel: Panel;
  why: string[];
  keys: string;
}

export function labFrame({ size: { width }, steps, stepIndex, ...frame }: LabFrame): string[] {
  const { rows, vitals, header, panes, panel, why, keys } = frame;
  const text = panes.flatMap((pane) => paneLines(pane, paneWidth(width)));
  const sidebar = (): string[] => [
    rule(sidebarWidth, paint.bold('Steps')),
    ...indent(stepList(steps, stepIndex, { width: sidebarWidth - 3, height: text.length - 1 })),
  ];
  const actions = panel.actions.slice(-(rows.panel - 1));
  const report = shorten(panel.report, { width: width - 2, height: rows.panel - actions.length });
  return [
    header,
    ...(hasSidebar(width) ? beside(sidebar(), sidebarWidth, text) : [stepStrip(steps, stepIndex, width), ...text]),
    rule(width, panel.title, below(panes.at(-1))),
    ...indent([...report, ...actions]),
    ...why,
    ...charts(vitals, { width, height: rows.chart }),
    keys,
  ];
}
