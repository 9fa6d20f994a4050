import type { SettingKey } from '../../graders/sim/settings.ts';

/** `--min-replicas` for `minReplicas`. Commander turns it back. */
export const flagOf = (key: SettingKey): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
