import { Option } from 'commander';
import { defaultSettings, type SettingKey, settingKeys, settingSpecs } from '../../../graders/sim/settings.ts';
import { flagOf } from '../../sim/flags.ts';
import { json } from '../options.ts';
import type { Declare } from './declare.ts';

function settingOption(key: SettingKey): Option {
  const spec = settingSpecs[key];
  const [value, range] =
    'choices' in spec ? [spec.choices.join('|'), ''] : ['n', `, ${spec.min} to ${spec.max}${spec.unit}`];
  return new Option(`${flagOf(key)} <${value}>`, `${spec.help}${range}`).default(defaultSettings[key]);
}

export function sim(add: Declare): void {
  add(
    'sim',
    'tune an autoscaler against a simulated spike',
    [
      ...settingKeys.map(settingOption),
      new Option('-o, --html <file>', 'write a page with sliders and charts'),
      json(),
    ],
    async () => (await import('../commands/sim.ts')).sim,
  );
}
