import { useRef, useState } from 'react';
import type { StepState } from '../../attempt/state.ts';
import type { Bindings } from '../hooks/use-keys.ts';
import type { Hint } from '../layout/keys.ts';
import { type Draft, editingOf, firstDraft } from './draft.ts';

export interface Drafting {
  draft: Draft;
  bindings: Bindings;
  hints: Hint[];
  /** The answer to give. A prediction's field is emptied for the next try. */
  take(): string;
}

/** The answer that the learner is making to a step's question. Each step keeps its own. */
export function useDraft(state: StepState | undefined): Drafting | undefined {
  // In a ref, so that keys which arrive together each act on what the one before left.
  const drafts = useRef(new Map<string, Draft>()).current;
  const [, redraw] = useState<Draft>();
  const question = state?.step.question;
  if (!question) return undefined;
  const { id } = state.step;
  const latest = (): Draft => drafts.get(id) ?? firstDraft(question, state.answer);
  const change = (edit: (draft: Draft) => Draft): void => {
    drafts.set(id, edit(latest()));
    redraw(latest());
  };
  const { edits, hints } = editingOf(question, state.verdict.status === 'passed');
  return {
    draft: latest(),
    bindings: Object.fromEntries(Object.entries(edits).map(([key, edit]) => [key, () => change(edit)])),
    hints,
    take() {
      const { text } = latest();
      if (question.kind === 'predict') change(() => firstDraft(question));
      return text;
    },
  };
}
