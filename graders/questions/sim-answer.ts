import { resolveSettings, type SettingKey, type SimSettings, settingKeys } from '../sim/settings.ts';

const unchanged = 'run';
const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** Settings as an answer: those that differ from the start. */
export function simAnswer(start: SimSettings, settings: SimSettings): string {
  const changed = settingKeys.filter((key) => settings[key] !== start[key]);
  return changed.map((key) => `${key}=${settings[key]}`).join(' ') || unchanged;
}

/** The settings that an answer such as `target=60 minReplicas=4` gives, or what is wrong with it. */
export function readSimAnswer(
  { start, tune }: { start: SimSettings; tune: SettingKey[] },
  answer: string,
): ReturnType<typeof resolveSettings> {
  const changes: Record<string, string> = {};
  const pairs = answer.split('=').map((part) => part.trim());
  for (const pair of pairs.join('=').split(/[\s,]+/)) {
    if (pair === '' || pair.toLowerCase() === unchanged) continue;
    const [, name = '', value = ''] = /^([^=]*)=(.*)$/.exec(pair) ?? [];
    const key = tune.find((known) => plain(known) === plain(name));
    if (!key) return { problems: [`"${pair}" sets nothing that this step lets you change`] };
    changes[key] = value;
  }
  return resolveSettings({ ...start, ...changes });
}
