import type { CheckFactory } from '../checks/check.ts';
import { type Cause, notYet, type Passed } from '../verdict.ts';
import type { Question } from './question.ts';

/** Answers are entries of the recording, so a question is graded like any other step. */
export function answerCheck(stepId: string, question: Question): CheckFactory {
  return () => {
    let finding: Passed | Cause = notYet('unanswered', 'no answer yet', 'answer it');
    return {
      kinds: [],
      expected: question.expected,
      observe(entry) {
        if (entry.type === 'answer' && entry.step === stepId) finding = question.judge(entry.answer);
      },
      judge: () => finding,
    };
  };
}
