import { syncSeconds } from '../../../graders/sim/autoscaler.ts';
import {
  defaultSettings,
  resolveSettings,
  resultKeys,
  resultSpecs,
  type SimSettings,
  settingKeys,
} from '../../../graders/sim/settings.ts';
import { simulate } from '../../../graders/sim/simulate.ts';
import { figure, scenarioText } from '../../../graders/sim/wording.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { flagOf } from '../../sim/flags.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';

function sayResults(settings: SimSettings): void {
  const { results } = simulate(settings);
  const changed = settingKeys.filter((key) => settings[key] !== defaultSettings[key]);
  say(scenarioText(settings));
  say(`Settings: ${changed.map((key) => `${flagOf(key)} ${settings[key]}`).join(' ') || 'the defaults'}`);
  for (const key of resultKeys) say(`${resultSpecs[key].label.padEnd(17)}${figure(results[key]).padStart(9)}`);
}

export async function sim({ html, json, ...given }: { html?: string; json?: boolean }): Promise<ExitCode> {
  const resolved = resolveSettings(given, flagOf);
  if ('problems' in resolved) throw new UsageError(resolved.problems.join('\n'));
  const { settings } = resolved;
  if (html !== undefined) {
    await (await import('../../sim/write-page.ts')).writeSimPage(html, settings);
    (json ? remark : say)(`Wrote ${html}. Open it in a browser.`);
  } else if (!json) {
    const interactive = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
    const last = interactive
      ? await (await import('../../tui/simulator/screen.tsx')).tuneInTerminal(settings)
      : settings;
    if (last) sayResults(last);
  }
  if (json) {
    const { results, series } = simulate(settings);
    sayJson({ settings, results, series: series.filter(({ t }) => t % syncSeconds === 0) });
  }
  return exitCodes.passed;
}
