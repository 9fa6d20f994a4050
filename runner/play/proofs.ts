import { seedToReach } from '../course/arrange.ts';
import type { Answer, Lab, Step } from '../course/lab.ts';
import { accept, earnedWith, reject, solve } from './claims.ts';
import type { Rehearsal } from './rehearsal.ts';

/** One claim about a lab. `play` resolves to what showed it, or rejects with a Disproof. */
export interface Proof {
  lab: Lab;
  kind: 'solution' | 'right' | 'wrong';
  name: string;
  /** The step that it is about, unless that is the whole lab. */
  step?: Step;
  /** What it plays, unless that is the solution. */
  answer?: Answer;
  seed?: number;
  play(rehearsal: Rehearsal): Promise<string>;
}

export interface Selection {
  backend: string;
  /** Wrong answers, and right ones other than the solution. */
  wrong: boolean;
  /** Part of a title, in any letter case. */
  match?: string;
}

const verbs = { solution: 'passes', right: 'accepts', wrong: 'rejects' };

export const claimOf = ({ kind, name }: Proof): string => `${verbs[kind]} ${name}`;
export const titleOf = (proof: Proof): string => `${proof.lab.id} ${claimOf(proof)}`;

export function selectProofs(labs: Lab[], { backend, wrong, match = '' }: Selection): Proof[] {
  return [...new Map(labs.map((lab) => [lab.dir, lab])).values()]
    .flatMap(proofsOf)
    .filter(({ kind }) => wrong || kind === 'solution')
    .filter(({ step }) => !step || step.only.length === 0 || step.only.includes(backend))
    .filter((proof) => titleOf(proof).toLowerCase().includes(match.toLowerCase()));
}

function proofsOf(lab: Lab): Proof[] {
  const whole = (answer: Answer): Proof => ({
    lab,
    kind: 'right',
    name: answer.why,
    answer,
    play: (rehearsal) => accept(rehearsal, rehearsal.lab.steps, answer),
  });
  return [
    { lab, kind: 'solution', name: 'the solution', play: solve },
    ...lab.right.map(whole),
    ...lab.steps.flatMap((step) => proofsOfStep(lab, step)),
  ];
}

function proofsOfStep(whole: Lab, step: Step): Proof[] {
  // A question does not depend on the steps before it, or on a cluster.
  const lab = step.question
    ? { ...whole, needsCluster: false, steps: [{ ...step, after: [], only: [], setup: undefined }] }
    : whole;
  const proof = (kind: Proof['kind'], answer: Answer, play: Proof['play']): Proof => ({
    lab,
    kind,
    name: `${step.id}: ${answer.why}`,
    answer,
    step,
    seed: seedToReach(lab, step.id),
    play,
  });
  return [
    ...step.right.map((answer) =>
      proof('right', answer, (rehearsal) => accept(rehearsal, earnedWith(rehearsal.lab.steps, step), answer)),
    ),
    ...step.wrong.map((answer) => proof('wrong', answer, (rehearsal) => reject(rehearsal, step, answer))),
  ];
}
