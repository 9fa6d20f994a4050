import { join } from 'node:path';
import { say, sayJson } from '../../plain/output.ts';
import { readProgress } from '../../progress/store.ts';
import { earnedXp, rankOf, totalXp } from '../../progress/xp.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';
import { homeDir } from '../../support/paths.ts';

export function progress({ json }: { json?: boolean }): ExitCode {
  const saved = readProgress();
  const xp = totalXp(saved);
  const { name: rank, next } = rankOf(xp);
  const labs = Object.entries(saved.labs).map(([id, lab]) => ({
    id,
    xp: earnedXp(saved, id),
    finished: lab.bonus !== undefined,
    steps: Object.keys(lab.earned),
    attempts: lab.attempts.map(({ startedAt, backend, recording }) => ({
      startedAt,
      backend,
      recording: join(homeDir(), recording),
    })),
  }));
  if (json) {
    sayJson({ xp, rank, next, labs });
    return exitCodes.passed;
  }
  say(`${xp} XP, rank ${rank}${next ? `, ${next.at - xp} XP short of ${next.name}` : ''}`);
  for (const lab of labs) {
    say(`\n${lab.id}: ${lab.xp} XP, ${lab.finished ? 'finished' : `steps earned: ${lab.steps.join(', ') || 'none'}`}`);
    for (const { startedAt, backend, recording } of lab.attempts) say(`  ${startedAt}  ${backend}  ${recording}`);
  }
  return exitCodes.passed;
}
