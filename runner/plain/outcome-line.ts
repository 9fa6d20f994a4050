import { noBackend } from '../../graders/recording/entries.ts';
import type { Outcome } from '../attempt/outcome.ts';

export function outcomeLine({ steps, backend, xp }: Outcome): string {
  const passed = steps.filter(({ status }) => status === 'passed').length;
  const where = backend === noBackend ? '' : ` on the ${backend} cluster`;
  return `${passed} of ${steps.length} steps passed${where}, for ${xp} XP.`;
}
