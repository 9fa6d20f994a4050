import { escapeUTF8 } from 'entities/escape';

/** A value holds until the next point. Without one, the trace has a gap. */
export type Point = [seconds: number, value: number | undefined];

export interface Trace {
  label: string;
  /** Traces differ in look as well as colour, for readers who cannot tell colours apart. */
  look: 'area' | 'line' | 'dashed';
  colour: 'blue' | 'green' | 'orange' | 'red' | 'soft';
  points: Point[];
}

/** A moment to point at. */
export interface Mark {
  seconds: number;
  number: number;
  colour: Trace['colour'];
}

export interface TimeChart {
  title: string;
  /** The length of the time axis, which starts at 0. */
  seconds: number;
  unit?: string;
  /** The first is drawn at the back. */
  traces: Trace[];
  /** In order of time. */
  marks?: Mark[];
  /** Intervals of which nothing is known. */
  gaps?: [from: number, to: number][];
}

// Only the traces stretch with the page. Labels are HTML, so they keep their size on a phone, with no script.
export const chartStyle = `
.chart { margin: 0 0 .75rem; font-size: .8125rem }
.chart figcaption { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline }
.chart figcaption b { margin-right: auto; font-size: 1rem }
.chart i { display: inline-block; width: 1.25rem; margin-right: .35rem; border-top: 2px solid; vertical-align: middle }
.chart i.dashed { border-top-style: dashed }
.chart i.area { height: .7rem; background: color-mix(in srgb, currentColor 25%, transparent) }
.plot { position: relative; height: var(--plot-height, 8rem); margin: .75rem 1.1rem 1.5rem 2.9rem; color: var(--soft) }
.plot span { position: absolute; white-space: nowrap }
.plot .x { top: 100%; translate: -50% .2rem }
.plot .y { right: 100%; translate: -.4rem 50% }
.plot svg { display: block; width: 100%; height: 100%; overflow: visible }
.plot path { fill: none; stroke: currentColor; stroke-width: 2; vector-effect: non-scaling-stroke }
.plot .grid { stroke: var(--rule); stroke-width: 1 }
.plot .area { fill: currentColor; fill-opacity: .25; stroke-width: 1 }
.plot .dashed { stroke-dasharray: 5 4 }
.plot .gap { fill: currentColor; fill-opacity: .2; stroke-opacity: .2; stroke-width: 1 }
.plot .mark { stroke-width: 1; stroke-dasharray: 2 2 }
.plot:has(.pin) { margin-top: 1.6rem }
.plot .pin { bottom: 100%; padding: 0 .3rem; border-radius: .6rem; color: var(--page);
  font-size: .6875rem; font-weight: 600 }
`;

const timeSteps = [5, 10, 30, 60, 120, 300, 600, 1800];
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** The smallest round number that is no less than `peak`, and whose half is whole. */
function roundTop(peak: number): number {
  const half = Math.max(1, peak / 2);
  const magnitude = 10 ** Math.floor(Math.log10(half));
  const step = magnitude > 1 && half < 3 * magnitude ? magnitude / 2 : magnitude;
  return 2 * Math.ceil(half / step) * step;
}

function pathOf({ points, look }: Trace, seconds: number, top: number): string {
  const close = look === 'area' ? 'V100' : '';
  let path = '';
  let last: number | undefined;
  for (const [index, [time, value]] of points.entries()) {
    if (value === last && index < points.length - 1) continue;
    const x = ((100 * time) / seconds).toFixed(2);
    const y = (100 - (100 * (value ?? 0)) / top).toFixed(2);
    if (last !== undefined) path += `H${x}${value === undefined ? close : `V${y}`}`;
    else if (value !== undefined) path += close ? `M${x} 100V${y}` : `M${x} ${y}`;
    last = value;
  }
  return last === undefined ? path : path + close;
}

function timeLabel(time: number, step: number): string {
  if (step < 60) return `${time} s`;
  return step < 3600 ? `${time / 60} min` : `${time / 3600} h`;
}

/** Marks that would overlap on a phone share one pin. */
function pinsOf(marks: Mark[], span: number): string[] {
  const groups: { first: Mark; last: Mark; colour: Mark['colour'] }[] = [];
  for (const mark of marks) {
    const group = groups.at(-1);
    if (!group || mark.seconds - group.first.seconds > span / 9) groups.push({ first: mark, last: mark, ...mark });
    else Object.assign(group, { last: mark, colour: group.colour === mark.colour ? mark.colour : 'soft' });
  }
  return groups.map(({ first, last, colour }) => {
    // Moved left by as much of its width as it is along the axis, a pin stays within the plot.
    const along = ((100 * first.seconds) / span).toFixed(2);
    const place = `left:${along}%;translate:-${along}% -.15rem;background:var(--${colour})`;
    return `<span class="pin" style="${place}">${first.number}${last === first ? '' : `–${last.number}`}</span>`;
  });
}

/** Markup for `htmlPage`, which holds its style. It runs in a browser too. */
export function timeChart({ title, seconds, unit = '', traces, marks = [], gaps = [] }: TimeChart): string {
  const span = Math.max(1, seconds);
  const peaks = traces.map(({ points }) => points.reduce((peak, [, value = 0]) => Math.max(peak, value), 0));
  const top = roundTop(Math.max(0, ...peaks));
  const step = timeSteps.find((length) => span / length <= 5) ?? Math.ceil(span / 5 / 3600) * 3600;
  const times = Array.from({ length: Math.floor(span / step) + 1 }, (_, index) => index * step);
  const across = (time: number): string => ((100 * time) / span).toFixed(2);
  const styled = ({ look, colour }: Trace): string => `class="${look}" style="color:var(--${colour})"`;
  const legend = traces.map((trace) => `<span><i ${styled(trace)}></i>${escapeUTF8(trace.label)}</span>`);
  const paths = traces.map((trace) => `<path ${styled(trace)} d="${pathOf(trace, span, top)}"/>`);
  const overlays = [
    ...gaps.map(([from, to]) => `<path class="gap" d="M${across(from)} 0H${across(to)}V100H${across(from)}Z"/>`),
    ...marks.map(
      (mark) => `<path class="mark" style="color:var(--${mark.colour})" d="M${across(mark.seconds)} 0V100"/>`,
    ),
  ];
  const labels = [
    ...[0, 50, 100].map((up) => ['y', `bottom:${up}%`, compact.format((top * up) / 100) + unit] as const),
    ...times.map((time) => ['x', `left:${across(time)}%`, timeLabel(time, step)] as const),
  ].map(([axis, place, text]) => `<span class="${axis}" style="${place}">${escapeUTF8(text)}</span>`);
  const summary = traces.map(({ label }, index) => `${label} peaks at ${Math.round(peaks[index] ?? 0)}${unit}.`);
  const grid = `M0 0H100M0 50H100M0 100H100${times.map((time) => `M${across(time)} 0V100`).join('')}`;
  return `<figure class="chart">
<figcaption><b>${escapeUTF8(title)}</b>${legend.join('')}</figcaption>
<div class="plot" role="img" aria-label="${escapeUTF8(summary.join(' '))}">
<svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
<path class="grid" d="${grid}"/>${paths.join('')}${overlays.join('')}</svg>
${labels.join('')}${pinsOf(marks, span).join('')}</div>
</figure>`;
}
