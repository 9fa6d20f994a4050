import { isDone, type Verdict } from '../../../graders/verdict.ts';
import type { WindowCountdown } from '../../../graders/vitals.ts';
import type { AttemptState, StepState } from '../../attempt/state.ts';
import type { Lab } from '../../course/lab.ts';
import { hang, wrap } from '../../markdown/wrap.ts';
import { availableXp, bonusXp, rankOf } from '../../progress/xp.ts';
import type { Activity } from '../../support/activity.ts';
import { mainCommand, retryCommand } from '../step-commands.ts';
import { keyCap } from './keys.ts';
import { bar, dotted, oneLine, shorten } from './lines.ts';
import { commandLines } from './pages.ts';
import { paint } from './paint.ts';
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

/** `onward` names where Enter leads. */
export function stepPanel(state: AttemptState, current: StepState, onward: string, width: number): Panel {
  const offer = (key: string, verb: string, command?: string): string[] =>
    command ? shorten(commandLines(`${keyCap(key)} ${verb} `, command, width), { width, height: 3 }) : [];
  const main = mainCommand(current.step);
  if (state.preparing) {
    const title = paint.cyan.bold('○ Getting ready');
    return { title, report: activityLines(state.preparing, width), actions: offer('r', 'run', main) };
  }
  const retry = retryCommand(current);
  return {
    title: dotted(headline(current), state.window && countdown(state.window)),
    report: verdictLines(current.verdict, width),
    actions: [
      ...(main === retry ? [] : offer('r', 'run', main)),
      ...offer('t', 'try again:', retry),
      ...(current.verdict.status === 'passed' ? [`${keyCap('Enter')} go on to ${paint.bold(oneLine(onward))}`] : []),
    ],
  };
}

export function recapPanel(state: AttemptState, lab: Lab, width: number): Panel {
  const { name, next } = rankOf(state.totalXp);
  const summary =
    `This lab gave ${paint.bold.yellow(`${availableXp(lab)} XP`)}, ${bonusXp(lab)} of them for finishing.\n` +
    `You have ${paint.bold.yellow(`${state.totalXp} XP`)} in all, and the rank of ${paint.bold(name)}.` +
    (next ? ` ${next.name} is at ${next.at}.` : '');
  return {
    title: paint.green.bold('✓ Lab finished'),
    report: wrap(summary, width),
    actions: [`${keyCap('Enter')} go to the course menu`],
  };
}
