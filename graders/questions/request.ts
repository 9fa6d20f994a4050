import * as z from 'zod';
import { decide } from '../model/decide.ts';
import type { Decision } from '../model/decision.ts';
import { type Uniform, uniformSituation } from '../model/uniform.ts';
import { milli } from '../quantity.ts';
import { type Cause, failed, notYet, type Passed, passed } from '../verdict.ts';
import { plural } from '../wording.ts';
import { type RequestChoice, refuse, type WorkingLine, words } from './question.ts';
import { boundsFault, fleetFields, outcomeText, workingOf } from './working.ts';

const goals = {
  holds: 'hold the count',
  grows: 'add pods',
  shrinks: 'remove pods',
  stalls: 'unable to decide',
};
type Goal = keyof typeof goals;
type Fleet = Omit<Uniform, 'requestMillicores'>;

const rungs = [25, 50, 75, 100, 125, 150, 200, 250, 500, 1000];
/** Above this, a bare number is far more likely to be millicores that lack their m. */
const mostMillicores = 16_000;

/** Millicores, with 0 for none: the HPA can divide by neither. */
function requestIn(answer: string): number | undefined {
  const text = answer.trim().toLowerCase().replace(/ m$/, 'm');
  const request = text === 'none' ? 0 : milli(text);
  return request >= 0 && request <= mostMillicores ? request : undefined;
}

const nameOf = (request: number): string => (request > 0 ? `${request}m` : 'none');
const decisionAt = (fleet: Fleet, requestMillicores: number): Decision =>
  decide(uniformSituation({ ...fleet, requestMillicores }));

function effectOf({ outcome, from, replicas }: Decision): Goal {
  if (outcome !== 'computed') return 'stalls';
  return replicas === from ? 'holds' : replicas > from ? 'grows' : 'shrinks';
}

function working(answer: string, fleet: Fleet): WorkingLine[] {
  const request = requestIn(answer);
  if (request === undefined) return [];
  const decision = decisionAt(fleet, request);
  const [metric] = decision.metrics;
  const share = metric && !metric.failure ? `${request}m requested = ${metric.reading.current}%` : 'no request = ?';
  return [['CPU', `${fleet.usageMillicores}m used ÷ ${share}`], ...workingOf(decision)];
}

function judge(answer: string, fleet: Fleet, goal: Goal): Passed | Cause {
  const request = requestIn(answer);
  if (request === undefined) {
    const seen = `"${answer}" is not a CPU request of up to ${mostMillicores / 1000} cores`;
    return notYet('unreadable', seen, 'give one such as 250m (a bare number counts whole cores), or none');
  }
  const decision = decisionAt(fleet, request);
  const seen = `with ${request > 0 ? `a request of ${request}m` : 'no request'}, ${outcomeText(decision)}`;
  return effectOf(decision) === goal ? passed(seen) : failed(effectOf(decision), seen, 'try another request');
}

const quantity = words.transform(requestIn).pipe(z.number('give a CPU quantity of up to 16 cores, such as 100m'));

export const requestSchema = z
  .strictObject({
    ...fleetFields,
    usage: quantity.describe('The CPU that each pod uses, such as 80m.'),
    start: quantity.describe('The request to start from, such as 100m, or none.'),
    goal: z.enum(Object.keys(goals) as Goal[]).describe('What the HPA must do. It stalls when there is no request.'),
  })
  .transform(({ usage, start, goal, ...rest }, context): RequestChoice => {
    const fault = boundsFault(rest);
    if (fault) return refuse(context, 'pods', fault);
    const fleet = { ...rest, usageMillicores: usage };
    const balanced = Math.min(mostMillicores, Math.round((100 * usage) / fleet.target));
    const ladder = [...new Set([0, start, balanced, ...rungs])].sort((a, b) => a - b);
    const effectAt = (request: number): Goal => effectOf(decisionAt(fleet, request));
    const solution = ladder.find((request) => effectAt(request) === goal);
    if (solution === undefined) return refuse(context, 'goal', 'no request on offer meets it: change the numbers');
    if (effectAt(start) === goal) return refuse(context, 'start', 'it meets the goal already: start from another');
    const facts = `${plural(fleet.pods, 'pod')}, each using ${usage}m of CPU. The target is ${fleet.target}%.`;
    const ask = `${facts} Change the request to make the HPA ${goals[goal]}.`;
    return {
      kind: 'request',
      ask,
      ladder: ladder.map(nameOf),
      start: nameOf(start),
      prompt: `${ask}\nIt is ${nameOf(start)} now. Answer with a request such as 250m, or none.`,
      expected: `a request that makes the HPA ${goals[goal]}`,
      solution: nameOf(solution),
      wrong: [{ why: 'the request as it starts', answer: nameOf(start), reason: effectAt(start) }],
      judge: (answer) => judge(answer, fleet, goal),
      working: (answer) => working(answer, fleet),
    };
  })
  .describe("The learner changes the pods' CPU request and watches the HPA's decision, until it meets a goal.");
