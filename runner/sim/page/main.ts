/// <reference lib="dom" />
import { withNumber } from '../../../graders/sim/adjust.ts';
import { type SettingKey, type SimSettings, settingKeys } from '../../../graders/sim/settings.ts';
import { settingText } from '../../../graders/sim/wording.ts';
import { outcomeOf } from './outcome.ts';

const form = document.querySelector('form') as HTMLFormElement;
const field = (key: SettingKey): HTMLInputElement => form.elements.namedItem(key) as HTMLInputElement;
const isSlider = (key: SettingKey): boolean => field(key).type === 'range';
const read = (key: SettingKey): number | string => (isSlider(key) ? field(key).valueAsNumber : field(key).value);

const first = Object.fromEntries(settingKeys.map((key) => [key, read(key)])) as unknown as SimSettings;
let settings = first;

function show(next: SimSettings): void {
  settings = next;
  for (const key of settingKeys) {
    field(key).value = String(settings[key]);
    if (!isSlider(key)) continue;
    field(key).ariaValueText = settingText(settings, key);
    (form.querySelector(`output[for=${key}]`) as HTMLOutputElement).value = settingText(settings, key);
  }
  for (const [id, markup] of Object.entries(outcomeOf(settings))) {
    (document.getElementById(id) as HTMLElement).innerHTML = markup;
  }
}

form.addEventListener('input', ({ target }) => {
  const key = (target as HTMLElement).id as SettingKey;
  const value = read(key);
  show(typeof value === 'number' ? withNumber(settings, key, value) : { ...settings, [key]: value });
});
form.addEventListener('reset', (event) => {
  event.preventDefault();
  show(first);
});
show(first);
