import * as z from 'zod';
import { type Cause, failed, notYet, type Passed, passed } from '../verdict.ts';
import { type Quiz, refuse, words } from './question.ts';

const letters = 'abcdef';

const option = z.strictObject({
  say: words.describe('The option, as the learner reads it.'),
  because: words.describe('Why it is right or wrong. Shown when it is chosen.'),
  right: z.boolean().default(false).describe('Whether choosing it passes the step.'),
});

/** The options that an answer can mean. Among options that are numbers themselves, a number may mean two. */
function meantBy(answer: string, options: Quiz['options']): Quiz['options'] {
  const text = answer.trim().toLowerCase();
  const mark = /^\(?(\w)[.)]?$/.exec(text)?.[1];
  const lettered = options.filter(({ letter }) => letter === mark);
  if (lettered.length > 0) return lettered;
  return options.filter(({ say }, index) => mark === `${index + 1}` || say.toLowerCase() === (mark ?? text));
}

function judge(answer: string, options: Quiz['options']): Passed | Cause {
  const meant = meantBy(answer, options);
  const [chosen] = meant;
  if (!chosen || meant.length > 1) {
    const fault = chosen ? `could mean ${meant.map(({ letter }) => letter).join(' or ')}` : 'is not one of the options';
    return notYet('unreadable', `"${answer}" ${fault}`, `give a letter from a to ${options.at(-1)?.letter}`);
  }
  const seen = `${chosen.letter} is ${chosen.right ? 'right' : 'wrong'}. ${chosen.because.replace(/\.$/, '')}`;
  return chosen.right ? passed(seen) : failed('wrong-option', seen, 'choose again');
}

export const quizSchema = z
  .strictObject({
    ask: words.describe('The question.'),
    options: z.array(option).min(2).max(letters.length).describe('Two to six options, shown in this order.'),
  })
  .transform(({ ask, options: given }, context): Quiz => {
    const options = given.map((each, index) => ({ ...each, letter: letters.charAt(index) }));
    const right = options.find((each) => each.right);
    if (!right) return refuse(context, 'options', 'no option is right: add "right: true" to one');
    return {
      kind: 'quiz',
      ask,
      options,
      prompt: [ask, ...options.map(({ letter, say }) => `  ${letter}) ${say}`), 'Answer with a letter.'].join('\n'),
      expected: 'a right option',
      solution: right.letter,
      wrong: options
        .filter((each) => !each.right)
        .map(({ letter }) => ({ why: `option ${letter}`, answer: letter, reason: 'wrong-option' })),
      judge: (answer) => judge(answer, options),
    };
  })
  .describe('A multiple-choice question, in which every option explains itself.');
