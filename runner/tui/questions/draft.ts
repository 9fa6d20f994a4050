import type { Question, Tuning } from '../../../graders/questions/question.ts';
import { readSimAnswer, simAnswer } from '../../../graders/questions/sim-answer.ts';
import { adjust } from '../../../graders/sim/adjust.ts';
import type { SimSettings } from '../../../graders/sim/settings.ts';
import type { Hint } from '../layout/keys.ts';
import { clamp } from '../layout/lines.ts';

/** The answer that Enter would give, and the row of a list that the arrows are on. */
export interface Draft {
  text: string;
  row: number;
}

/** How keys change a draft, and how the key bar names them. */
export interface Editing {
  edits: Record<string, (draft: Draft) => Draft>;
  hints: Hint[];
}

const longestCount = 4;

export function settingsOf(question: Tuning, answer: string): SimSettings {
  const read = readSimAnswer(question, answer);
  return 'settings' in read ? read.settings : question.start;
}

/** A step that was answered before opens on that answer. */
export function firstDraft(question: Question, answer = ''): Draft {
  if (question.kind === 'sim') return { text: simAnswer(question.start, settingsOf(question, answer)), row: 0 };
  if (question.kind === 'request')
    return { text: question.working(answer).length > 0 ? answer : question.start, row: 0 };
  return { text: question.kind === 'reading' ? question.solution : '', row: 0 };
}

const stepping =
  (list: string[], by: number, from = -1) =>
  ({ text }: Draft): Draft => {
    const at = list.includes(text) ? list.indexOf(text) : from;
    return { text: list[clamp(at + by, 0, list.length - 1)] ?? text, row: 0 };
  };

function tuning(question: Tuning): Editing {
  const { start, tune } = question;
  if (tune.length === 0) return { edits: {}, hints: [] };
  const choose = (by: number) => (draft: Draft) => ({ ...draft, row: clamp(draft.row + by, 0, tune.length - 1) });
  const change = (direction: 1 | -1) => (draft: Draft) => ({
    ...draft,
    text: simAnswer(start, adjust(settingsOf(question, draft.text), tune[draft.row] ?? 'target', direction)),
  });
  return {
    edits: { up: choose(-1), down: choose(1), left: change(-1), right: change(1), r: () => firstDraft(question) },
    hints: [...(tune.length > 1 ? [['↑↓', 'choose'] satisfies Hint] : []), ['←→', 'change'], ['r', 'reset']],
  };
}

/** Requests and the simulator stay open to play with once they have passed. */
export function editingOf(question: Question, hasPassed: boolean): Editing {
  if (question.kind === 'sim') return tuning(question);
  if (question.kind === 'request') {
    const step = (by: number): Editing['edits'][string] =>
      stepping(question.ladder, by, question.ladder.indexOf(question.start));
    return { edits: { left: step(-1), right: step(1) }, hints: [['←→', 'change the request']] };
  }
  if (hasPassed || question.kind === 'reading') return { edits: {}, hints: [] };
  if (question.kind === 'quiz') {
    const letters = question.options.map(({ letter }) => letter);
    const picks = letters.flatMap((text, index) => [text, index + 1].map((key) => [key, () => ({ text, row: 0 })]));
    return {
      edits: { ...Object.fromEntries(picks), up: stepping(letters, -1), down: stepping(letters, 1) },
      hints: [[`↑↓ a-${letters.at(-1)}`, 'choose']],
    };
  }
  const type = (digit: string) => (draft: Draft) => ({ ...draft, text: (draft.text + digit).slice(0, longestCount) });
  return {
    edits: {
      ...Object.fromEntries([...'0123456789'].map((digit) => [digit, type(digit)])),
      backspace: (draft) => ({ ...draft, text: draft.text.slice(0, -1) }),
    },
    hints: [['0-9', 'type']],
  };
}
