import type { Summary } from '../../course/summary.ts';
import { wrap } from '../../markdown/wrap.ts';
import type { Progress } from '../../progress/store.ts';
import { availableXp, earnedXp, totalXp } from '../../progress/xp.ts';
import { header } from './header.ts';
import { keyBar } from './keys.ts';
import { dotted, fill, indent, more, oneLine, rule, type Size, shorten, spread, windowStart } from './lines.ts';
import { paint } from './paint.ts';
import { statusSymbol } from './steps.ts';

const goalRows = 3;
const readableWidth = 100;

export function standing(progress: Progress, lab: Summary): 'finished' | 'started' | 'new' {
  const entry = progress.labs[lab.key];
  if (entry?.bonus) return 'finished';
  return entry && (entry.attempts.length > 0 || earnedXp(progress, lab.key) > 0) ? 'started' : 'new';
}

function labRow(lab: Summary, progress: Progress, selected: boolean, width: number): string {
  const symbols = { finished: statusSymbol('passed'), started: paint.cyan('●'), new: statusSymbol('pending') };
  const name = [/^\d+/.exec(lab.id)?.[0], oneLine(lab.title)].filter(Boolean).join('  ');
  const facts = [
    `${lab.minutes} min`.padStart(7),
    (lab.needsCluster ? 'cluster' : 'no cluster').padEnd(10),
    `${earnedXp(progress, lab.key)} of ${availableXp(lab)} XP`.padStart(13),
  ].join('  ');
  const label = `${selected ? '▸' : ' '} ${symbols[standing(progress, lab)]} ${selected ? paint.bold.cyan(name) : name}`;
  return spread(label, selected ? facts : paint.dim(facts), width);
}

/** Rows of the list. The rest are the header, two rules, the goal and the keys. */
export const menuRows = (height: number): number => height - goalRows - 4;

export function menuFrame(labs: Summary[], progress: Progress, selected: number, { width, height }: Size): string[] {
  const room = menuRows(height);
  const inner = Math.min(width - 2, readableWidth);
  const start = windowStart(selected, labs.length, room);
  const rows = labs
    .slice(start, start + room)
    .map((lab, row) => labRow(lab, progress, start + row === selected, inner));
  const finished = labs.filter((lab) => standing(progress, lab) === 'finished').length;
  const lab = labs[selected];
  const goal = shorten(wrap(lab ? oneLine(lab.goal) : 'There are no labs.', inner), { width: inner, height: goalRows });
  const verb = { finished: 'open', started: 'resume', new: 'start' }[lab ? standing(progress, lab) : 'new'];
  return [
    header('scalelab: Kubernetes autoscaling, hands on', [], totalXp(progress), width),
    rule(width, paint.bold('Course'), dotted(paint.dim(`${finished} of ${labs.length} finished`), more('↑', start))),
    ...indent(fill(rows, room)),
    rule(width, paint.bold(oneLine(lab?.title ?? '')), more('↓', labs.length - start - room)),
    ...indent(fill(goal, goalRows)),
    keyBar(
      [
        ['Enter', verb],
        ['↑↓', 'choose'],
      ],
      [['q', 'quit']],
      width,
    ),
  ];
}
