import { isDone } from '../../../graders/verdict.ts';
import { sentence } from '../../attempt/hints.ts';
import type { StepState } from '../../attempt/state.ts';
import { wrap } from '../../markdown/wrap.ts';
import { keyCap } from './keys.ts';
import { oneLine } from './lines.ts';
import type { Panel } from './panel.ts';

function report({ step, verdict }: StepState, isAsking: boolean): string {
  const kind = step.question?.kind;
  // Once it has passed, the page itself says it all.
  if (isDone(verdict)) return verdict.status === 'skipped' ? sentence(verdict.seen) : '';
  if (verdict.reason === 'unanswered') return kind === 'sim' && !isAsking ? `Wanted: ${verdict.expected}.` : '';
  return `${kind === 'quiz' ? `${verdict.seen}.` : sentence(verdict.seen)} ${sentence(verdict.next)}`;
}

/** The panel of a step that is answered. `goOn` is the line that offers the next step. */
export function questionPanel(state: StepState, isAsking: boolean, goOn: string, width: number): Omit<Panel, 'title'> {
  const { question } = state.step;
  const text = report(state, isAsking);
  const isSim = question?.kind === 'sim';
  const give = !isSim ? 'answer' : question.tune.length > 0 ? 'hand in these settings' : 'accept this run';
  const isOver = question?.kind === 'reading' || (isAsking && isDone(state.verdict));
  const action = isAsking ? give : isSim ? 'run the simulator' : 'go to the question';
  return { report: text ? wrap(oneLine(text), width) : [], actions: [isOver ? goOn : `${keyCap('Enter')} ${action}`] };
}
