import fc from 'fast-check';
import { expect, test } from 'vitest';
import { questionSchemas } from '../../graders/questions/catalog.ts';
import { simulate } from '../../graders/sim/simulate.ts';

const ask = (kind: string, definition: object) => questionSchemas[kind].parse(definition);
const problem = (kind: string, definition: object) =>
  questionSchemas[kind].safeParse(definition).error?.issues[0].message;
const check = (property: fc.IProperty<unknown>, numRuns = 200) => fc.assert(property, { seed: 3, numRuns });
const between = (min: number, max: number) => fc.integer({ min, max });

test('a quiz passes just its right options, by letter or number, and explains each', () => {
  check(
    fc.property(fc.array(fc.boolean(), { minLength: 2, maxLength: 6 }), (rights) => {
      const options = rights.map((right, index) => ({ say: `say ${index}`, because: `because ${index}`, right }));
      if (!rights.includes(true))
        return void expect(problem('quiz', { ask: '?', options })).toMatch('no option is right');
      const quiz = ask('quiz', { ask: '?', options });
      for (const [index, right] of rights.entries()) {
        for (const answer of ['abcdef'[index], ` ${'ABCDEF'[index]})\r`, `${index + 1}`]) {
          expect(quiz.judge(answer).status).toBe(right ? 'passed' : 'failed');
          expect(quiz.judge(answer).seen).toContain(`because ${index}`);
        }
      }
      expect(quiz.judge(`${rights.length + 1}`).reason).toBe('unreadable');
    }),
  );
});

test('a number that could be a place or an option is not guessed at', () => {
  const options = [2, 6].map((say) => ({ say, because: 'so', right: say === 6 }));
  const quiz = ask('quiz', { ask: '?', options });
  expect(quiz.judge('2')).toMatchObject({ status: 'pending', seen: '"2" could mean a or b' });
  expect(quiz.judge('6').status).toBe('passed');
});

test('a prediction passes one count, which follows the rules that the course teaches', () => {
  check(
    fc.property(between(1, 12), between(0, 400), between(5, 100), between(12, 20), (pods, cpu, target, max) => {
      const question = ask('predict', { pods, cpu, target, max });
      const ratio = cpu / target;
      const wanted = ratio >= 0.9 && ratio <= 1.1 ? pods : Math.ceil(ratio * pods);
      const count = Math.max(1, Math.min(wanted, max, Math.max(4, 2 * pods)));
      const counts = Array.from({ length: 30 }, (_, each) => each);
      expect(counts.filter((each) => question.judge(`${each}`).status === 'passed')).toEqual([count]);
      expect(question.working?.('0').at(-1)?.[1]).toMatch(new RegExp(`(to|at) ${count}\\b`));
      for (const { answer, reason } of question.wrong) expect(question.judge(answer).reason).toBe(reason);
    }),
  );
});

test('a request counts the same in cores and millicores, and meets one goal only', () => {
  const fleet = { pods: 4, usage: '80m', target: 80 };
  const questions = ['holds', 'grows', 'shrinks', 'stalls'].map((goal) =>
    ask('request', { ...fleet, goal, start: goal === 'holds' ? 'none' : '100m' }),
  );
  const met = (answer: string) =>
    questions.flatMap((each, goal) => (each.judge(answer).status === 'passed' ? goal : []));
  expect(['100m', '50m', '500m', 'None', '500', '-1'].map(met)).toEqual([[0], [1], [2], [3], [], []]);
  check(
    fc.property(between(0, 4000), (request) => {
      expect(met(`${request}m`)).toHaveLength(1);
      expect(met(`${request / 1000}`)).toEqual(met(`${request}m`));
    }),
  );
});

test('tuning passes just when the run is within its budget, and fixed settings stay fixed', () => {
  const budget = { dropped: 0, meanPods: 17 };
  const question = ask('sim', { tune: ['target', 'minReplicas'], budget, solution: { minReplicas: 16 } });
  const property = fc.property(between(60, 100), between(14, 18), (target, minReplicas) => {
    const { dropped, meanPods } = simulate({ ...question.start, target, minReplicas }).results;
    const { status } = question.judge(`Target = ${target}%, min-replicas=${minReplicas}`);
    expect(status).toBe(dropped === 0 && meanPods <= 17 ? 'passed' : 'failed');
  });
  check(property, 25);
  for (const answer of ['spike=1', 'target=0', 'target', '__proto__=1']) {
    expect(question.judge(answer).reason).toBe('unreadable');
  }
});

test.each([
  ['predict', { pods: 4, cpu: 90, target: 50, expect: 7 }, 'expect 8'],
  ['predict', { pods: 4, cpu: 90, target: 50, max: 3 }, 'not between'],
  ['request', { pods: 1, usage: '80m', target: 80, start: '100m', goal: 'shrinks' }, 'no request on offer'],
  ['request', { pods: 4, usage: '80m', target: 80, start: '100m', goal: 'holds' }, 'meets the goal already'],
  ['sim', { budget: { dropped: 0 } }, 'needs a solution'],
  ['sim', { budget: { dropped: 0 }, solution: { spike: 1 } }, 'sets nothing'],
  ['sim', { settings: { target: 500 } }, 'cannot be 500'],
])('%s %j is refused', (kind, definition, message) => {
  expect(problem(kind, definition)).toContain(message);
});
