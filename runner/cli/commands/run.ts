import { shownVerdict } from '../../attempt/hints.ts';
import { LearnerAttempt } from '../../attempt/learner.ts';
import { exitCodeOf, outcomeOf } from '../../attempt/outcome.ts';
import { clusterDirOf, readRecord } from '../../clusters/record.ts';
import { courseDirs, labDirs } from '../../course/folders.ts';
import { withGraderModules } from '../../course/grader-module.ts';
import type { Lab } from '../../course/lab.ts';
import { loadLab } from '../../course/load-lab.ts';
import { type Summary, summarize } from '../../course/summary.ts';
import { followPlainly } from '../../plain/follow.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { readProgress } from '../../progress/store.ts';
import { rankOf, totalXp } from '../../progress/xp.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';
import { ownName } from '../../support/own-name.ts';
import { homeDir } from '../../support/paths.ts';
import { interruptSignal } from '../interrupt.ts';
import type { AttemptOptions } from '../options.ts';
import { ensureTrusted } from '../trust.ts';
import { list } from './list.ts';

/** Without a terminal there is no key to quit with, so a forgotten run must end by itself. */
const plainTimeoutSeconds = 3600;

export async function run(reference: string | undefined, options: AttemptOptions): Promise<ExitCode> {
  const dirs = reference === undefined ? [] : labDirs(reference);
  const [lab] = dirs.length === 1 ? dirs.map(loadLab) : [];
  const hasScreen = process.stdin.isTTY && process.stdout.isTTY && !options.json && process.env.TERM !== 'dumb';
  if (lab) await ensureTrusted([lab], options.yes);
  // Graders are code, so they load only once their lab is trusted.
  const first = lab && (await withGraderModules(lab));
  if (hasScreen) {
    // Loading a lab that has no summary reports what is wrong with it.
    const menu = (dirs.length > 1 ? dirs : courseDirs()).map((dir) => summarize(dir) ?? loadLab(dir));
    await ensureTrusted(menu, options.yes);
    return runInTerminal(menu, first, options);
  }
  if (first) return runPlainly(first, options);
  list(reference, options);
  remark('There is no terminal for the menu. Name a lab, as in: scalelab run LAB');
  return exitCodes.passed;
}

async function runInTerminal(labs: Summary[], first: Lab | undefined, options: AttemptOptions): Promise<ExitCode> {
  const { runTui } = await import('../../tui/start.tsx');
  const { lastState } = await runTui({
    labs,
    first,
    load: ({ dir }) => withGraderModules(loadLab(dir)),
    open: (lab) => new LearnerAttempt(lab, options),
  });
  sayFarewell(say);
  return exitCodeOf(lastState?.steps.map(({ verdict }) => verdict) ?? []);
}

async function runPlainly(lab: Lab, options: AttemptOptions): Promise<ExitCode> {
  const print = options.json ? remark : say;
  const end = new AbortController();
  const timer = setTimeout(() => end.abort(), (options.timeout ?? plainTimeoutSeconds) * 1000);
  // A job in the background is stopped if it reads its terminal, so a redirected run does that only to get answers.
  const listens = !process.stdin.isTTY || process.stdout.isTTY || lab.steps.some((step) => step.question);
  const input = listens ? process.stdin : undefined;
  const view = new LearnerAttempt(lab, options);
  try {
    await followPlainly(view, { print, input, signal: AbortSignal.any([interruptSignal(), end.signal]) });
  } finally {
    clearTimeout(timer);
    await view.close();
  }
  const steps = view.state.steps.map((state) => ({ ...state, verdict: shownVerdict(state) }));
  const outcome = outcomeOf(lab, view.state.backend ?? '', steps);
  sayFarewell(print);
  if (options.json) sayJson(outcome);
  return exitCodeOf(outcome.steps);
}

function sayFarewell(print: (line: string) => void): void {
  const xp = totalXp(readProgress());
  print(`You have ${xp} XP and the rank ${rankOf(xp).name}. Your progress is saved.`);
  const record = readRecord(clusterDirOf(homeDir()));
  if (record) print(`Your ${record.backend} cluster stays until you remove it with: ${ownName()} down`);
}
