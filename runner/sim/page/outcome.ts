import { runSeconds } from '../../../graders/sim/scenario.ts';
import { resultKeys, resultSpecs, type SimSettings } from '../../../graders/sim/settings.ts';
import { type Moment, simulate } from '../../../graders/sim/simulate.ts';
import { figure, scenarioText } from '../../../graders/sim/wording.ts';
import { type Trace, timeChart } from '../../html/time-chart.ts';

/** The parts of the page that follow the settings, as markup by element id. */
export function outcomeOf(settings: SimSettings): Record<'scenario' | 'results' | 'charts', string> {
  const { results, series } = simulate(settings);
  const trace = (label: string, look: Trace['look'], colour: Trace['colour'], of: (at: Moment) => number): Trace => ({
    label,
    look,
    colour,
    points: series.map((moment) => [moment.t, of(moment)]),
  });
  const chart = (title: string, traces: Trace[], unit?: string): string =>
    timeChart({ title, traces, unit, seconds: runSeconds });
  const target = (signal: SimSettings['signal'], of: (at: Moment) => number): Trace[] =>
    settings.signal === signal ? [trace('Target', 'dashed', 'soft', of)] : [];
  const charts = [
    chart('Requests a second', [
      trace('Capacity', 'area', 'green', (at) => at.capacity),
      trace('Traffic', 'line', 'blue', (at) => at.traffic),
      trace('Dropped', 'dashed', 'red', (at) => at.dropped),
    ]),
    chart('Pods', [
      trace('Ready', 'area', 'blue', (at) => at.ready),
      trace('Starting', 'line', 'orange', (at) => at.starting),
    ]),
    chart('Backlog', [
      trace('Waiting requests', 'area', 'red', (at) => at.backlog),
      ...target('queue', (at) => settings.queueTarget * (at.ready + at.starting)),
    ]),
    chart(
      'CPU',
      [trace('Use of the request', 'line', 'blue', (at) => at.cpu), ...target('cpu', () => settings.target)],
      '%',
    ),
  ];
  return {
    scenario: scenarioText(settings),
    results: resultKeys.map((key) => `<div><dt>${resultSpecs[key].label}<dd>${figure(results[key])}</div>`).join(''),
    charts: charts.join('\n'),
  };
}
