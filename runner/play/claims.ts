import type { Answer, Lab, Step, WrongAnswer } from '../course/lab.ts';
import type { Rehearsal } from './rehearsal.ts';
import { act, Disproof, expectPass, isSkipped, playUpTo, runOwnCommand } from './solutions.ts';

/** A step, and those after it that only observe. */
export function earnedWith(steps: Step[], { id }: Step): Step[] {
  const index = steps.findIndex((step) => step.id === id);
  const next = steps.findIndex((later, at) => at > index && (later.solution || later.setup));
  return steps.slice(index, next < 0 ? undefined : next);
}

/** What a step's solution earns must not have passed without it. An answer to a question earns nothing in a cluster. */
async function expectUnearned(rehearsal: Rehearsal, step: Step, actedAt: number): Promise<void> {
  const acts = ({ steps }: Lab): Step[] => steps.filter(({ question, setup }) => !question || setup);
  if (!step.question) await rehearsal.catchUp(actedAt);
  for (const { id } of step.question ? [step] : earnedWith(acts(rehearsal.lab), step)) {
    const verdict = rehearsal.verdictOf(id);
    const before = `before the solution of ${step.id} had run.`;
    if (verdict?.status === 'passed') throw new Disproof(id, `The step ${id} passed ${before}`, verdict);
    if (verdict?.reason === 'gap') throw new Disproof(id, `The step ${id} could not be judged ${before}`, verdict);
  }
}

export async function solve(rehearsal: Rehearsal): Promise<string> {
  const steps = rehearsal.lab.steps.filter((step) => !isSkipped(rehearsal, step));
  let actedAt = Number.NEGATIVE_INFINITY;
  for (const step of steps) {
    const look = (): Promise<unknown> =>
      Promise.all(step.look.map((command) => runOwnCommand(rehearsal, step.id, command)));
    await rehearsal.setUp();
    if (step.setup) actedAt = performance.now();
    // What a set-up made is there to look at now, and the next set-up may remove it.
    if (step.setup) await look();
    if (step.solution) {
      await expectUnearned(rehearsal, step, actedAt);
      await act(rehearsal, step.id, step.solution);
      if (!step.question) actedAt = performance.now();
    }
    await expectPass(rehearsal, step);
    if (!step.setup) await look();
  }
  return steps.length === 1 ? 'its step passed' : `all ${steps.length} steps passed`;
}

export async function accept(rehearsal: Rehearsal, steps: Step[], answer: Answer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await act(rehearsal, answer.from, answer.play);
  for (const step of steps) await expectPass(rehearsal, step);
  return `passed: ${steps.map(({ id }) => id).join(', ')}`;
}

export async function reject(rehearsal: Rehearsal, { id }: Step, answer: WrongAnswer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await act(rehearsal, answer.from, answer.play);
  await rehearsal.settle(({ step }) => step.id === id);
  const verdict = rehearsal.verdictOf(id);
  if (verdict?.status === 'passed') throw new Disproof(id, `The step ${id} accepted this wrong answer.`, verdict);
  const isMeant = answer.reason ? verdict?.reason === answer.reason : verdict?.status !== 'inconclusive';
  if (verdict && !isMeant && !rehearsal.signal.aborted) {
    const wanted = answer.reason ? `give the reason ${answer.reason}` : 'reject this answer';
    throw new Disproof(id, `The step ${id} should ${wanted}, and gives ${verdict.reason}.`, verdict);
  }
  // That nothing more can change is the check's own word, and the check is what is on trial.
  await rehearsal.outwait(id);
  const later = rehearsal.verdictOf(id);
  if (later?.status === 'passed') {
    throw new Disproof(id, `The step ${id} rejected this wrong answer, and then passed by itself.`, later);
  }
  if (verdict && !rehearsal.signal.aborted && later?.reason !== 'gap') return verdict.seen;
  const why = rehearsal.signal.aborted ? 'Time ran out' : 'The cluster went out of sight';
  throw new Disproof(id, `${why} before the step ${id} had rejected this answer for good.`, later);
}
