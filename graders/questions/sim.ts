import * as z from 'zod';
import {
  type ResultKey,
  resolveSettings,
  resultKeys,
  resultSpecs,
  settingKeys,
  settingSpecs,
} from '../sim/settings.ts';
import { simulate } from '../sim/simulate.ts';
import { figure, scenarioText } from '../sim/wording.ts';
import { type Cause, failed, notYet, type Passed, passed } from '../verdict.ts';
import { refuse, type Tuning } from './question.ts';
import { readSimAnswer, simAnswer } from './sim-answer.ts';

type Task = Pick<Tuning, 'start' | 'tune' | 'budget'>;

const overBudget: Record<ResultKey, string> = {
  dropped: 'too-many-drops',
  meanPods: 'too-many-pods',
  finalBacklog: 'backlog-left',
  peakBacklog: 'backlog-too-high',
};

const labelOf = (key: ResultKey): string => resultSpecs[key].label.toLowerCase();

function howToAnswer({ start, tune: [key] }: Task): string {
  return key ? `with changes such as ${key}=${start[key]}, or with run for none` : 'with run';
}

function judge(answer: string, task: Task): Passed | Cause {
  const read = readSimAnswer(task, answer);
  if ('problems' in read) {
    return notYet('unreadable', read.problems.join(' ').replace(/\.$/, ''), `answer ${howToAnswer(task)}`);
  }
  const { results } = simulate(read.settings);
  const over = resultKeys.filter((key) => results[key] > (task.budget[key] ?? Number.POSITIVE_INFINITY));
  const seen = resultKeys
    .filter((key) => key !== 'peakBacklog' || key in task.budget)
    .map((key) => `${labelOf(key)} ${figure(results[key])}${over.includes(key) ? ' (too high)' : ''}`)
    .join(', ');
  if (!over[0]) return passed(seen);
  const isUntuned = settingKeys.every((key) => read.settings[key] === task.start[key]);
  return failed(isUntuned ? 'untuned' : overBudget[over[0]], seen, 'change a setting, and try again');
}

function toQuestion(task: Task, solution: string): Tuning {
  const { start, tune, budget } = task;
  const limits = resultKeys.flatMap((key) => {
    const limit = budget[key];
    return limit === undefined ? [] : [`${labelOf(key)} at most ${figure(limit)}`];
  });
  const expected = limits.join(', ') || 'a run of the simulator';
  const knobs = tune.map((key) => {
    const spec = settingSpecs[key];
    const range = 'choices' in spec ? spec.choices.join(' or ') : `${spec.min} to ${spec.max}`;
    return `  ${key}=${start[key]}: ${spec.help} (${range})`;
  });
  return {
    ...task,
    kind: 'sim',
    prompt: [scenarioText(start), `Wanted: ${expected}.`, ...knobs, `Answer ${howToAnswer(task)}.`].join('\n'),
    expected,
    solution,
    wrong: limits.length > 0 ? [{ why: 'the settings as they start', answer: 'run', reason: 'untuned' }] : [],
    judge: (answer) => judge(answer, task),
  };
}

const settings = z.partialRecord(z.enum(settingKeys), z.union([z.number(), z.string()]));

/** Nothing is simulated until there is an answer, so `scalelab test` is what proves the solution. */
export const simSchema = z
  .strictObject({
    settings: settings.default({}).describe("Where the run differs from the simulator's defaults."),
    tune: z.array(z.enum(settingKeys)).default([]).describe('The settings that the learner may change.'),
    budget: z
      .partialRecord(z.enum(resultKeys), z.number().nonnegative())
      .default({})
      .describe('Upper limits on the results. With none, running the simulator is enough.'),
    solution: settings.optional().describe('Changes that meet the budget.'),
  })
  .transform(({ settings, tune, budget, solution }, context): Tuning => {
    const start = resolveSettings(settings);
    if ('problems' in start) return refuse(context, 'settings', start.problems.join(' '));
    if (!solution && Object.keys(budget).length > 0) {
      return refuse(context, 'budget', 'a budget needs a solution: add the changes that meet it');
    }
    const task = { start: start.settings, tune, budget };
    const changes = Object.entries(solution ?? {}).map(([key, value]) => `${key}=${value}`);
    const solved = readSimAnswer(task, changes.join(' '));
    if ('problems' in solved) return refuse(context, 'solution', solved.problems.join(' '));
    return toQuestion(task, simAnswer(task.start, solved.settings));
  })
  .describe('The learner runs the spike simulator, and tunes it if there is a budget.');
