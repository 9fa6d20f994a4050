import { loadCourse } from '../../course/course.ts';
import { say, sayJson } from '../../plain/output.ts';
import { readProgress } from '../../progress/store.ts';
import { availableXp, earnedXp } from '../../progress/xp.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';

export function list({ json }: { json?: boolean }): ExitCode {
  const progress = readProgress();
  const rows = loadCourse().map((lab) => ({
    id: lab.id,
    title: lab.title,
    xp: availableXp(lab),
    earned: earnedXp(progress, lab.key),
    minutes: lab.minutes,
    needsCluster: lab.needsCluster,
  }));
  const widest = (key: 'id' | 'title'): number => Math.max(...rows.map((row) => row[key].length));
  const [idWidth, titleWidth] = [widest('id'), widest('title')];
  if (json) sayJson(rows);
  for (const { id, title, xp, earned, minutes } of json ? [] : rows) {
    say(
      `${id.padEnd(idWidth)}  ${title.padEnd(titleWidth)}  ${`${minutes} min`.padStart(6)}  ${`${earned}/${xp}`.padStart(7)} XP`,
    );
  }
  return exitCodes.passed;
}
