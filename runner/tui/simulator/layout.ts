import {
  resultKeys,
  resultSpecs,
  type SettingKey,
  type SimResults,
  type SimSettings,
  settingSpecs,
} from '../../../graders/sim/settings.ts';
import { simulate } from '../../../graders/sim/simulate.ts';
import { figure, settingText } from '../../../graders/sim/wording.ts';
import { clip, wrap } from '../../markdown/wrap.ts';
import { beside, fill, indent, more, rule, type Size, spread, windowStart } from '../layout/lines.ts';
import { paint } from '../layout/paint.ts';
import { simCharts } from './charts.ts';

export interface SimView extends Size {
  settings: SimSettings;
  /** The settings that are listed. */
  tunable: readonly SettingKey[];
  selected?: SettingKey;
  /** Upper limits, shown beside the results. */
  budget?: Partial<SimResults>;
}

/** Budgeted results come first, so that they are the last to be cut. */
function resultLines(results: SimResults, budget: Partial<SimResults>, width: number): string[] {
  return resultKeys
    .toSorted((a, b) => Number(b in budget) - Number(a in budget))
    .map((key) => {
      const [label, value, limit] = [resultSpecs[key].label, paint.bold(figure(results[key])), budget[key]];
      if (limit === undefined) return spread(`  ${label}`, value, width);
      const [mark, sign] = results[key] <= limit ? [paint.green('✓'), '≤'] : [paint.red('✗'), '>'];
      return spread(`${mark} ${label}`, `${value} ${paint.dim(`${sign} ${figure(limit)}`)}`, width);
    });
}

function settingLines({ settings, tunable, selected }: SimView, { width, height }: Size): string[] {
  const start = windowStart(selected ? tunable.indexOf(selected) : 0, tunable.length, height);
  const lines = tunable.slice(start, start + height).map((key) => {
    const [label, value] = [settingSpecs[key].label, settingText(settings, key)];
    return key === selected ? paint.bold.cyan(spread(`▸ ${label}`, value, width)) : spread(`  ${label}`, value, width);
  });
  const hidden = more('↓', tunable.length - start - height) || more('↑', start);
  return tunable.length > 0 ? [rule(width, paint.bold('Settings'), hidden), ...lines] : [];
}

function helpLines(key: SettingKey, width: number): string[] {
  const spec = settingSpecs[key];
  const range = 'choices' in spec ? '' : ` (${spec.min} to ${figure(spec.max)}${spec.unit})`;
  return indent(wrap(`${spec.label}: ${spec.help}${range}.`, width - 1).map((line) => paint.dim(line)));
}

/** Settings and results beside the charts: exactly `height` lines, none wider than `width`. It needs 56 by 5. */
export function simLayout(view: SimView): string[] {
  const { width, height, settings, tunable, selected, budget = {} } = view;
  const { results, series } = simulate(settings);
  const side = Object.keys(budget).length > 0 && width >= 70 ? 36 : 30;
  // Two titles, and at least the budget or two results.
  const settingRows = Math.max(1, Math.min(tunable.length, height - 2 - Math.max(2, Object.keys(budget).length)));
  const listed = height >= 12 ? Math.min(settingRows, height - 2 - resultKeys.length) : settingRows;
  const left = [
    ...settingLines(view, { width: side - 1, height: listed }),
    rule(side - 1, paint.bold('Results')),
    ...resultLines(results, budget, side - 1),
  ];
  const help = selected ? helpLines(selected, side - 1) : [];
  if (left.length + help.length <= height) left.push(...fill([], height - left.length - help.length), ...help);
  const charts = simCharts(settings, series, { width: width - side, height });
  return beside(left, side, fill(charts, height)).map((line) => clip(line, width));
}
