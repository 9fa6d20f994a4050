import { describeVerdict, isDone, type Verdict } from '../../graders/verdict.ts';
import type { Step } from '../course/lab.ts';
import type { Rehearsal } from './rehearsal.ts';

/** A lab did not behave as its author says that it does. */
export class Disproof extends Error {
  /** The environment was at fault, so nothing is known about the lab. */
  readonly isInconclusive: boolean;
  readonly stepId: string;

  constructor(stepId: string, message: string, verdict?: Verdict) {
    super(verdict ? `${message} ${describeVerdict(verdict)}` : message);
    this.stepId = stepId;
    this.isInconclusive = verdict?.status === 'inconclusive';
  }
}

const outputKept = 2000;
const watches = /\s(-w|--watch|-f|--follow)$|\s(-w|--watch|--follow)\s/;

/** Runs one of the lab's own commands, which must succeed. One that watches succeeds once it has printed something. */
export async function runOwnCommand(rehearsal: Rehearsal, stepId: string, command: string): Promise<void> {
  let output = '';
  const seen = new AbortController();
  const onOutput = (text: string): void => {
    output = (output + text).slice(-outputKept);
    if (watches.test(command) && !/^error/i.test(output)) seen.abort();
  };
  const exitCode = await rehearsal.attempt.run(`set -e\n${command}`, { onOutput, signal: seen.signal });
  // With namespace rights only, a look at the nodes is refused, and that is no fault of the lab.
  const isOutOfBounds =
    rehearsal.attempt.place.cluster?.record.share && /Forbidden.*(cluster scope|kube-system)/.test(output);
  if (exitCode === 0 || seen.signal.aborted || isOutOfBounds) return;
  const ending = rehearsal.signal.aborted ? 'ran out of time' : `exited with ${exitCode}`;
  throw new Disproof(stepId, `The command "${command}" ${ending}.\n${output}`.trim());
}

/** Does what a learner would at a step: gives an answer to its question, or else runs a command. */
export async function act(rehearsal: Rehearsal, stepId: string, play: string): Promise<void> {
  if (rehearsal.lab.steps.find(({ id }) => id === stepId)?.question) rehearsal.attempt.answer(stepId, play);
  else await runOwnCommand(rehearsal, stepId, play);
}

export const isSkipped = (rehearsal: Rehearsal, { id }: Step): boolean => rehearsal.verdictOf(id)?.status === 'skipped';

export async function expectPass(rehearsal: Rehearsal, { id }: Step): Promise<void> {
  await rehearsal.settle(({ step }) => step.id === id);
  const verdict = rehearsal.verdictOf(id);
  if (verdict && isDone(verdict)) return;
  const why = rehearsal.signal.aborted ? 'when time ran out' : 'and should have passed';
  throw new Disproof(id, `The step ${id} is ${verdict?.status} ${why}.`, verdict);
}

/** Plays the lab's solutions for the steps before `stepId`. */
export async function playUpTo(rehearsal: Rehearsal, stepId: string): Promise<void> {
  for (const step of rehearsal.lab.steps) {
    await rehearsal.setUp();
    if (step.id === stepId) return;
    if (step.solution && !isSkipped(rehearsal, step)) await act(rehearsal, step.id, step.solution);
    await expectPass(rehearsal, step);
  }
}
