import { widthOf } from '../../markdown/wrap.ts';
import { rankOf } from '../../progress/xp.ts';
import { dotted, spread } from './lines.ts';
import { paint } from './paint.ts';

/** The top line. `title` gives way first, so that `place`, which names the back end, always shows. */
export function header(title: string, place: string[], xp: number, width: number): string {
  const { name, next } = rankOf(xp);
  const rank = dotted(paint.bold.yellow(`${xp} XP`), name);
  const [backend, ...details] = place;
  const choices = [
    [dotted(backend, ...details), dotted(rank, next && paint.dim(`${next.at - xp} to ${next.name}`))],
    [dotted(backend, ...details), rank],
    [dotted(backend), rank],
  ].map(([where, who]) => (where ? `${where}  ${paint.dim('│')}  ${who} ` : `${who} `));
  const right = choices.find((text) => widthOf(title) + widthOf(text) + 4 <= width) ?? choices.at(-1) ?? '';
  return spread(` ${paint.bold(title)}`, right, width);
}
