import * as z from 'zod';
import { decide } from '../model/decide.ts';
import type { Decision } from '../model/decision.ts';
import { uniformSituation } from '../model/uniform.ts';
import { type Cause, failed, notYet, type Passed, passed } from '../verdict.ts';
import { plural } from '../wording.ts';
import { type Prediction, refuse, words } from './question.ts';
import { boundsFault, fleetFields, outcomeText, workingOf } from './working.ts';

function countIn(answer: string): number | undefined {
  const digits = /^(\d{1,9})(?:\.0*)?\s*(?:pods?|replicas?)?$/i.exec(answer.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The step of the working that a wrong count most likely left out. */
function slip(count: number, { metrics: [metric], limits, from }: Decision): [reason: string, seen: string] {
  if (metric && !metric.failure) {
    const exact = metric.reading.ratio * from;
    if (metric.rule === 'tolerance' && count === Math.ceil(exact)) return ['tolerance', 'leaves out the tolerance'];
    if (count === metric.proposal) {
      return limits?.reason === 'ScaleUpLimit'
        ? ['rate-limit', 'is further than one pass may go']
        : ['bounds', "is outside the HPA's bounds"];
    }
    if (metric.rule === 'scaled' && count === Math.floor(exact)) return ['rounded-down', 'is rounded down'];
  }
  return ['wrong-count', 'is not the count'];
}

function judge(answer: string, decision: Decision): Passed | Cause {
  const count = countIn(answer);
  if (count === undefined) return notYet('unreadable', `"${answer}" is not a count`, 'give a whole number');
  if (count === decision.replicas) return passed(outcomeText(decision));
  const [reason, seen] = slip(count, decision);
  return failed(reason, `${count} ${seen}`, 'follow the working, and answer again');
}

export const predictSchema = z
  .strictObject({
    ...fleetFields,
    cpu: z.int().min(0).max(100_000).describe('What each pod uses, in percent of its CPU request.'),
    ask: words.optional().describe('The question, in place of the one that is made from the numbers.'),
    expect: z.int().optional().describe('The count that the lesson assumes. The lab is refused if the model differs.'),
  })
  .transform(({ ask: given, expect, cpu, ...fleet }, context): Prediction => {
    const fault = boundsFault(fleet);
    if (fault) return refuse(context, 'pods', fault);
    const decision = decide(uniformSituation({ ...fleet, requestMillicores: 100, usageMillicores: cpu }));
    const { replicas } = decision;
    if (expect !== undefined && expect !== replicas) {
      return refuse(context, 'expect', `${outcomeText(decision)}, so expect ${replicas} or change the numbers`);
    }
    const { pods, target, min, max } = fleet;
    const bounds = min > 1 || max < 1000 ? `, with minReplicas ${min} and maxReplicas ${max}` : '';
    const facts = `${plural(pods, 'pod')} at ${cpu}% CPU. The target is ${target}%${bounds}.`;
    const ask = given ?? `${facts} What count does the HPA set next?`;
    return {
      kind: 'predict',
      ask,
      prompt: `${ask}\nAnswer with a number.`,
      expected: 'the count that the HPA sets',
      solution: String(replicas),
      wrong: [{ why: 'one pod too many', answer: String(replicas + 1), reason: slip(replicas + 1, decision)[0] }],
      judge: (answer) => judge(answer, decision),
      working: (answer) => (countIn(answer) === undefined ? [] : workingOf(decision)),
    };
  })
  .describe('The learner predicts a replica count. The right one and its working come from the model of the HPA.');
