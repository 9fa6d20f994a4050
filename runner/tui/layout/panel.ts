import type { Explanation } from '../../../graders/explain/index.ts';
import { isDone, type Verdict } from '../../../graders/verdict.ts';
import type { WindowCountdown } from '../../../graders/vitals.ts';
import { earnings } from '../../attempt/outcome.ts';
import type { AttemptState, StepState } from '../../attempt/state.ts';
import type { Lab } from '../../course/lab.ts';
import { clip, hang, wrap } from '../../markdown/wrap.ts';
import { availableXp, bonusXp, rankOf } from '../../progress/xp.ts';
import type { Activity } from '../../support/activity.ts';
import { keyCap } from './keys.ts';
import { bar, dotted, oneLine, shorten } from './lines.ts';
import { commandLines } from './pages.ts';
import { paint } from './paint.ts';
import { questionPanel } from './question-panel.ts';
import { statusLooks } from './steps.ts';

/** What stands under the lesson: how the step is going, and what can be done about it. */
export interface Panel {
  title: string;
  report: string[];
  actions: string[];
}

function headline({ step, verdict }: StepState): string {
  const { symbol, colour } = statusLooks[verdict.status];
  const words = {
    passed: `Passed, ${step.xp} XP earned`,
    pending: verdict.moving ? 'In progress' : 'Your turn',
    failed: 'Not passed',
    inconclusive: 'Could not tell, through no fault of yours',
    skipped: 'Skipped',
  }[verdict.status];
  return paint[colour].bold(`${symbol} ${words}`);
}

function verdictLines(verdict: Verdict, width: number): string[] {
  const part = (label: string, text: string): string[] =>
    hang(paint.dim(label.padEnd(10)), wrap(oneLine(text), width - 10));
  if (isDone(verdict)) return part('Seen', verdict.seen);
  return [...part('Expected', verdict.expected), ...part('Seen', verdict.seen), ...part('Next', verdict.next)];
}

function activityLines({ label, fraction }: Activity, width: number): string[] {
  const progress = fraction === undefined ? '' : `${bar(fraction, 30)} ${Math.round(fraction * 100)}%`;
  return [...wrap(oneLine(label), width), progress || paint.dim('Read on meanwhile.')];
}

function countdown({ seconds, secondsLeft }: WindowCountdown): string {
  return `window ${bar(secondsLeft / seconds, 10)} ${paint.bold(`${Math.ceil(secondsLeft)} s`)} left of ${seconds}`;
}

/** What the keys can do at a step. */
export interface Offers {
  main?: string;
  retry?: string;
  /** Where Enter leads. */
  onward: string;
  /** The step's question is open. */
  isAsking: boolean;
}

export function preparingPanel({ preparing }: AttemptState, width: number): Panel {
  const report = preparing ? activityLines(preparing, width) : [];
  return { title: paint.cyan.bold('○ Getting ready'), report, actions: [] };
}

export function stepPanel(state: AttemptState, current: StepState, offers: Offers, width: number): Panel {
  const { main, retry, onward, isAsking } = offers;
  const offer = (key: string, verb: string, command?: string): string[] =>
    command ? shorten(commandLines(`${keyCap(key)} ${verb} `, command, width), { width, height: 3 }) : [];
  const goOn = `${keyCap('Enter')} go on to ${paint.bold(oneLine(onward))}`;
  if (current.step.question) return { title: headline(current), ...questionPanel(current, isAsking, goOn, width) };
  if (state.preparing) return { ...preparingPanel(state, width), actions: offer('r', 'run', main) };
  return {
    title: dotted(headline(current), state.window && countdown(state.window)),
    report: verdictLines(current.verdict, width),
    actions: [
      ...(main === retry ? [] : offer('r', 'run', main)),
      ...offer('t', 'try again:', retry),
      ...(isDone(current.verdict) ? [goOn] : []),
    ],
  };
}

export function whyLine({ headline }: Explanation, width: number): string[] {
  return [clip(`${keyCap('w')} ${oneLine(headline)}`, width)];
}

export function recapPanel(state: AttemptState, width: number, lab: Lab): Panel {
  const { name, next } = rankOf(state.totalXp);
  const [runnable] = earnings(lab, state.steps);
  const summary =
    `This lab gave ${paint.bold.yellow(`${availableXp(runnable)} XP`)}, ${bonusXp(lab)} of them for finishing.\n` +
    `You have ${paint.bold.yellow(`${state.totalXp} XP`)} in all, and the rank of ${paint.bold(name)}.` +
    (next ? ` ${next.name} is at ${next.at}.` : '');
  return {
    title: paint.green.bold('✓ Lab finished'),
    report: wrap(summary, width),
    actions: [`${keyCap('Enter')} go to the course menu`],
  };
}
