import { type SettingKey, type SimSettings, settingSpecs } from './settings.ts';

/** Sets a number, or the nearest one allowed. One replica bound stops at the other, so no other setting changes. */
export function withNumber(settings: SimSettings, key: SettingKey, value: number): SimSettings {
  const spec = settingSpecs[key];
  if ('choices' in spec) return settings;
  const min = key === 'maxReplicas' ? settings.minReplicas : spec.min;
  const max = key === 'minReplicas' ? settings.maxReplicas : spec.max;
  return { ...settings, [key]: Math.min(max, Math.max(min, value)) };
}

/** One key press: the next choice, or the next step of a number. */
export function adjust(settings: SimSettings, key: SettingKey, direction: 1 | -1): SimSettings {
  const spec = settingSpecs[key];
  if ('choices' in spec) {
    const next = spec.choices.indexOf(String(settings[key])) + direction;
    return { ...settings, [key]: spec.choices.at(next % spec.choices.length) };
  }
  const steps = Number(settings[key]) / spec.step;
  return withNumber(settings, key, (direction > 0 ? Math.floor(steps) + 1 : Math.ceil(steps) - 1) * spec.step);
}
