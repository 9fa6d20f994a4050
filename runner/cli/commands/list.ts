import { courseDirs, labDirs } from '../../course/folders.ts';
import { shownPath } from '../../course/problem.ts';
import { summarize } from '../../course/summary.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { readProgress } from '../../progress/store.ts';
import { availableXp, earnedXp } from '../../progress/xp.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';

export function list(path: string | undefined, { json }: { json?: boolean }): ExitCode {
  const progress = readProgress();
  const rows = (path === undefined ? courseDirs() : labDirs(path)).flatMap((dir) => {
    const lab = summarize(dir);
    if (!lab) {
      remark(`${shownPath(dir)} is left out, because its lab.yaml is not valid. To see why, give it to: scalelab lint`);
      return [];
    }
    const { id, key, title, minutes, needsCluster } = lab;
    return { id, title, xp: availableXp(lab), earned: earnedXp(progress, key), minutes, needsCluster };
  });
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
