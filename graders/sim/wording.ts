import { usualTraffic } from './scenario.ts';
import { type SettingKey, type SimSettings, settingSpecs } from './settings.ts';

/** With commas between thousands. Intl would do it too, after 20 ms of loading. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export function settingText(settings: SimSettings, key: SettingKey): string {
  const [spec, value] = [settingSpecs[key], settings[key]];
  return 'choices' in spec ? String(value) : figure(Number(value)) + spec.unit;
}

export const scenarioText = ({ spike }: SimSettings): string =>
  `40 minutes at ${usualTraffic} requests a second, with a spike to ${figure(usualTraffic * spike)} from minute 10 to 18.`;
