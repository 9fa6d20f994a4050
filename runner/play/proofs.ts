import { seedToReach } from '../course/arrange.ts';
import type { Answer, Lab, Step, WrongAnswer } from '../course/lab.ts';
import type { Rehearsal } from './rehearsal.ts';
import { act, Disproof, expectPass, isSkipped, playUpTo, runOwnCommand } from './solutions.ts';

/** One claim about a lab. `play` resolves to what showed it, or rejects with a Disproof. */
export interface Proof {
  lab: Lab;
  kind: 'solution' | 'right' | 'wrong';
  name: string;
  /** The back ends that can play it, if not all. */
  only: string[];
  seed?: number;
  play(rehearsal: Rehearsal): Promise<string>;
}

export function proofsOf(lab: Lab, { wrong }: { wrong: boolean }): Proof[] {
  const whole = (answer: Answer): Proof => ({
    lab,
    kind: 'right',
    name: answer.why,
    only: [],
    play: (rehearsal) => accept(rehearsal, rehearsal.lab.steps, answer),
  });
  return [
    { lab, kind: 'solution', name: 'the solution', only: [], play: solve },
    ...(wrong ? lab.right.map(whole) : []),
    ...(wrong ? lab.steps.flatMap((step) => proofsOfStep(lab, step)) : []),
  ];
}

function proofsOfStep(whole: Lab, step: Step): Proof[] {
  // A question does not depend on the steps before it, or on a cluster.
  const lab = step.question
    ? { ...whole, needsCluster: false, steps: [{ ...step, after: [], setup: undefined }] }
    : whole;
  const proof = (kind: Proof['kind'], { why }: Answer, play: Proof['play']): Proof => ({
    lab,
    kind,
    name: `${step.id}: ${why}`,
    only: step.only,
    seed: seedToReach(lab, step.id),
    play,
  });
  return [
    ...step.right.map((answer) =>
      proof('right', answer, (rehearsal) => accept(rehearsal, earnedWith(rehearsal.lab, step), answer)),
    ),
    ...step.wrong.map((answer) => proof('wrong', answer, (rehearsal) => reject(rehearsal, step, answer))),
  ];
}

/** A step, and those after it that only observe. */
function earnedWith({ steps }: Lab, { id }: Step): Step[] {
  const index = steps.findIndex((step) => step.id === id);
  const next = steps.findIndex((later, at) => at > index && (later.solution || later.setup));
  return steps.slice(index, next < 0 ? undefined : next);
}

async function solve(rehearsal: Rehearsal): Promise<string> {
  const steps = rehearsal.lab.steps.filter((step) => !isSkipped(rehearsal, step));
  for (const step of steps) {
    const look = (): Promise<unknown> => Promise.all(step.look.map((command) => runOwnCommand(rehearsal, command)));
    await rehearsal.setUp();
    // What a set-up made is there to look at now, and the next set-up may remove it.
    if (step.setup) await look();
    if (step.solution) {
      const early = earnedWith(rehearsal.lab, step).find(({ id }) => rehearsal.verdictOf(id)?.status === 'passed');
      if (early) throw new Disproof(`The step ${early.id} passed before the solution of ${step.id} had run.`);
      await act(rehearsal, step.id, step.solution);
    }
    await expectPass(rehearsal, step);
    if (!step.setup) await look();
  }
  return `all ${steps.length} steps passed`;
}

async function accept(rehearsal: Rehearsal, steps: Step[], answer: Answer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await act(rehearsal, answer.from, answer.play);
  for (const step of steps) await expectPass(rehearsal, step);
  return `passed: ${steps.map(({ id }) => id).join(', ')}`;
}

async function reject(rehearsal: Rehearsal, { id }: Step, answer: WrongAnswer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await act(rehearsal, answer.from, answer.play);
  await rehearsal.settle(({ step }) => step.id === id);
  const verdict = rehearsal.verdictOf(id);
  if (verdict?.status === 'passed') throw new Disproof(`The step ${id} accepted this wrong answer.`, verdict);
  const isMeant = answer.reason ? verdict?.reason === answer.reason : verdict?.status !== 'inconclusive';
  if (verdict && isMeant && !verdict.moving) return verdict.seen;
  const wanted = answer.reason ? `give the reason ${answer.reason}` : 'reject this answer';
  throw new Disproof(`The step ${id} should ${wanted}, and gives ${verdict?.reason}.`, verdict);
}
