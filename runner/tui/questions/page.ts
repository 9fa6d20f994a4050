import type { Prediction, Quiz, RequestChoice, WorkingLine } from '../../../graders/questions/question.ts';
import type { StepState } from '../../attempt/state.ts';
import { hang, wrap } from '../../markdown/wrap.ts';
import { oneLine, type Size } from '../layout/lines.ts';
import { prose } from '../layout/pages.ts';
import { paint } from '../layout/paint.ts';
import { simLayout } from '../simulator/layout.ts';
import { type Draft, settingsOf } from './draft.ts';

/** The simulator's charts fill what they are given, and are worth less than a lesson only beyond this. */
export const simRows = 14;
const leastSimRows = 5;

const workingLines = (working: WorkingLine[], width: number): string[] =>
  working.flatMap(([label, text]) =>
    hang(paint.dim(label.padEnd(10)), wrap(label === 'Result' ? paint.bold(text) : text, width - 10)),
  );

function quizLines({ ask, options }: Quiz, { verdict }: StepState, draft: Draft, width: number): string[] {
  const hasPassed = verdict.status === 'passed';
  const lines = options.flatMap(({ letter, say, because, right }) => {
    const chosen = letter === draft.text ? paint.bold.cyan(`▸ ${letter}) `) : `  ${letter}) `;
    const judged = `${right ? paint.green('✓') : paint.red('✗')} ${letter}) `;
    const reason = hasPassed ? wrap(oneLine(because), width - 5).map((line) => (right ? line : paint.dim(line))) : [];
    return hang(hasPassed ? judged : chosen, [...wrap(oneLine(say), width - 5), ...reason]);
  });
  return [...prose(ask, width), '', ...lines];
}

function predictionLines(question: Prediction, { verdict, answer }: StepState, draft: Draft, width: number): string[] {
  const hasPassed = verdict.status === 'passed';
  const working = workingLines(question.working(hasPassed ? question.solution : (answer ?? '')), width);
  const typed = hasPassed ? question.solution : `${draft.text}_`;
  const entry = `${paint.dim('Replicas'.padEnd(10))}${paint.bold.cyan(typed)}`;
  return [...prose(question.ask, width), '', entry, ...(working.length > 0 ? ['', ...working] : [])];
}

function requestLines(question: RequestChoice, { text }: Draft, width: number): string[] {
  const isMet = question.judge(text).status === 'passed';
  const goal = isMet ? paint.green('✓ meets the goal') : paint.dim('○ not the goal yet');
  const entry = `${paint.dim('Request'.padEnd(10))}${paint.bold.cyan(`← ${oneLine(text).padEnd(5)} →`)}  ${goal}`;
  return [...prose(question.ask, width), '', entry, ...workingLines(question.working(text), width)];
}

/** A step's question, with the answer that is being made. */
export function questionPage(state: StepState, draft: Draft, { width, height }: Size): string[] {
  const { question } = state.step;
  if (question?.kind === 'quiz') return quizLines(question, state, draft, width);
  if (question?.kind === 'predict') return predictionLines(question, state, draft, width);
  if (question?.kind === 'request') return requestLines(question, draft, width);
  if (question?.kind !== 'sim') return [];
  const { tune, budget } = question;
  const view = { settings: settingsOf(question, draft.text), tunable: tune, selected: tune[draft.row], budget };
  return simLayout({ ...view, width, height: Math.max(height, leastSimRows) });
}
