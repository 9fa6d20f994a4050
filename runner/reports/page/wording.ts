import { escapeUTF8 } from 'entities/escape';
import type { Status } from '../../../graders/verdict.ts';
import type { Mark } from '../../html/time-chart.ts';
import { printable } from '../../support/printable.ts';

/** Text from a lab or a recording, as markup that only shows it. */
export const text = (raw: string): string => escapeUTF8(printable(raw));

export const colours: Record<Status, Mark['colour']> = {
  passed: 'green',
  failed: 'red',
  inconclusive: 'orange',
  pending: 'soft',
  skipped: 'soft',
};

/** As in 0:07, 12:30 or 25:00:00. */
export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (part: number): string => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
