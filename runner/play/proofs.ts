import type { Answer, Lab, Step, WrongAnswer } from '../course/lab.ts';
import type { Rehearsal } from './rehearsal.ts';
import { Disproof, expectPass, playUpTo, runOwnCommand } from './solutions.ts';

/** One claim about a lab. `play` resolves to what showed it, or rejects with a Disproof. */
export interface Proof {
  lab: Lab;
  kind: 'solution' | 'right' | 'wrong';
  name: string;
  play(rehearsal: Rehearsal): Promise<string>;
}

export function proofsOf(lab: Lab, { wrong }: { wrong: boolean }): Proof[] {
  const solution: Proof = { lab, kind: 'solution', name: 'the solution', play: (rehearsal) => solve(rehearsal, lab) };
  if (!wrong) return [solution];
  return [
    solution,
    ...lab.right.map(
      (answer): Proof => ({
        lab,
        kind: 'right',
        name: answer.why,
        play: (rehearsal) => accept(rehearsal, lab, answer),
      }),
    ),
    ...lab.steps.flatMap((step) =>
      step.wrong.map(
        (answer): Proof => ({
          lab,
          kind: 'wrong',
          name: `${step.id}: ${answer.why}`,
          play: (rehearsal) => reject(rehearsal, step, answer),
        }),
      ),
    ),
  ];
}

async function solve(rehearsal: Rehearsal, { steps }: Lab): Promise<string> {
  for (const [index, step] of steps.entries()) {
    if (step.solution) {
      const next = steps.findIndex((later, at) => at > index && later.solution);
      const earned = steps.slice(index, next < 0 ? undefined : next);
      const early = earned.find(({ id }) => rehearsal.verdictOf(id)?.status === 'passed');
      if (early) throw new Disproof(`The step ${early.id} passed before the solution of ${step.id} had run.`);
      await runOwnCommand(rehearsal, step.solution);
    }
    await expectPass(rehearsal, step);
    await Promise.all(step.look.map((command) => runOwnCommand(rehearsal, command)));
  }
  return `all ${steps.length} steps passed`;
}

async function accept(rehearsal: Rehearsal, { steps }: Lab, answer: Answer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await runOwnCommand(rehearsal, answer.run);
  for (const step of steps) await expectPass(rehearsal, step);
  return `all ${steps.length} steps passed`;
}

async function reject(rehearsal: Rehearsal, { id }: Step, answer: WrongAnswer): Promise<string> {
  await playUpTo(rehearsal, answer.from);
  await runOwnCommand(rehearsal, answer.run);
  await rehearsal.settle(({ step }) => step.id === id);
  const verdict = rehearsal.verdictOf(id);
  if (verdict?.reason === answer.reason && !verdict.moving) return verdict.seen;
  if (verdict?.status === 'passed') throw new Disproof(`The step ${id} accepted this wrong answer.`, verdict);
  throw new Disproof(`The step ${id} should give the reason ${answer.reason}, and gives ${verdict?.reason}.`, verdict);
}
