import type { AttemptState } from '../../attempt/state.ts';
import type { Lab } from '../../course/lab.ts';
import { widthOf } from '../../markdown/wrap.ts';
import { rankOf } from '../../progress/xp.ts';
import { dotted, oneLine, spread } from './lines.ts';
import { paint } from './paint.ts';

function clock(secondsLeft: number): string {
  const seconds = Math.abs(secondsLeft);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return secondsLeft < 0 ? paint.red(`${time} over`) : paint.bold(`${time} left`);
}

/** Where a lab runs, and its clock if it has one. */
export function placeOf(lab: Lab, { backend, namespace, secondsLeft }: AttemptState): string[] {
  const cluster = !lab.needsCluster ? 'no cluster' : backend ? `${oneLine(backend)} cluster` : 'choosing a cluster';
  const first = dotted(secondsLeft !== undefined && clock(secondsLeft), cluster);
  return lab.needsCluster ? [first, `namespace ${oneLine(namespace)}`] : [first];
}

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
