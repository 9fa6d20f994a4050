import type { Move } from '../../../graders/scaling/moves.ts';
import type { Vitals } from '../../../graders/vitals.ts';
import { type TimeChart, type Trace, timeChart } from '../../html/time-chart.ts';
import { type Followed, longestGapMs, most, type Timeline } from './timeline.ts';
import { clock, colours, text } from './wording.ts';

type Line = Omit<Trace, 'points'> & { figure: keyof Vitals };

const charts: { title: string; unit?: string; lines: [Line, ...Line[]] }[] = [
  { title: 'Load', lines: [{ figure: 'load', label: 'requests a second', look: 'area', colour: 'blue' }] },
  {
    title: 'CPU',
    unit: '%',
    lines: [
      { figure: 'cpu', label: "of the pods' CPU request", look: 'line', colour: 'orange' },
      { figure: 'cpuTarget', label: 'target', look: 'dashed', colour: 'soft' },
    ],
  },
  {
    title: 'Replicas',
    lines: [
      { figure: 'ready', label: 'Ready', look: 'area', colour: 'green' },
      { figure: 'desired', label: 'desired', look: 'line', colour: 'blue' },
      { figure: 'max', label: 'max', look: 'dashed', colour: 'soft' },
    ],
  },
];

/** The charts that have anything to show, from the start until `end`. */
function chartsOf(samples: Vitals[], end: number, { moments, gaps }: Timeline): string {
  const frame: Pick<TimeChart, 'seconds' | 'marks' | 'gaps'> = {
    seconds: end / 1000,
    marks: [...moments.values()].map(({ t, verdict }, index) => ({
      seconds: t / 1000,
      number: index + 1,
      colour: colours[verdict.status],
    })),
    gaps: gaps.filter(({ from }) => from < end).map(({ from, to }) => [from / 1000, Math.min(to, end) / 1000]),
  };
  const held = [...samples, { ...samples.at(-1), t: end }];
  const traceOf = ({ figure, ...line }: Line): Trace => ({
    ...line,
    points: held.map((sample) => [sample.t / 1000, Number.isFinite(sample[figure]) ? sample[figure] : undefined]),
  });
  return charts
    .map(({ lines, ...chart }) => ({
      ...chart,
      traces: lines.map(traceOf).filter(({ points }) => points.some(([, value]) => value !== undefined)),
    }))
    .filter(({ traces }) => traces.some(({ points }) => points.some(([, value]) => value)))
    .map((chart) => timeChart({ ...frame, ...chart }))
    .join('\n');
}

function causeOf(move: Move): string {
  if (move.by === 'hand') return `by hand (${move.manager})`;
  if (move.by === 'bounds') return "by the HPA's minimum or maximum";
  if (move.by === 'unknown') return 'for a cause that was not seen';
  return `by the HPA${move.pass.cpu === undefined ? '' : `, at ${Math.round(move.pass.cpu)}% CPU`}`;
}

/** A heading, and a list that may have met its limit. */
function listOf(heading: string, items: [t: number, what: string][], limit: number): string {
  if (items.length === 0) return '';
  const rows = items.map(([t, what]) => `<li><time>${clock(t)}</time> ${text(what)}`).join('');
  return `<h3>${heading}${items.length >= limit ? ` (the first ${limit})` : ''}</h3><ul class="events">${rows}</ul>`;
}

function workloadSection(name: string, { series, early, moves }: Followed, timeline: Timeline): string {
  const decidedAt = [...timeline.moments.values()].at(-1)?.t ?? 0;
  // In a long recording, the part in which anything was decided would be a sliver.
  const closeUp = decidedAt < timeline.now / 4 && timeline.now > 600_000 ? chartsOf(early, decidedAt, timeline) : '';
  const changes = moves.map((move): [number, string] => [move.t, `${move.from} → ${move.to} ${causeOf(move)}`]);
  return `<section><h2>${text(name)}</h2>
${closeUp && `<h3>Until the last verdict</h3>${closeUp}<h3>The whole recording</h3>`}
${chartsOf(series.samples, timeline.now, timeline) || '<p>It never had a pod.'}
${listOf('Changes of the replica count', changes, most.moves)}</section>`;
}

/** Every workload over time, and the gaps. Empty if the recording has neither. */
export function history(timeline: Timeline): string {
  const gaps = timeline.gaps.map(({ from, ms, reason }): [number, string] => [
    from,
    `for ${clock(ms)}${ms > longestGapMs ? `, counted as ${clock(longestGapMs)} on this page` : ''}: ${reason}`,
  ]);
  return [
    ...[...timeline.workloads].map(([name, followed]) => workloadSection(name, followed, timeline)),
    timeline.workloads.size >= most.workloads ? `<p>Only the first ${most.workloads} workloads are drawn.` : '',
    listOf('Gaps, shaded grey, in which nothing counts as evidence', gaps, most.gaps),
  ].join('');
}
