import { isDone } from '../../graders/verdict.ts';
import { keepsSolution, shownSteps } from '../attempt/hints.ts';
import { openingOf } from '../attempt/opening.ts';
import type { AttemptView, StepState } from '../attempt/state.ts';
import type { Lab, Step } from '../course/lab.ts';
import type { PlainHelp } from './help.ts';
import { verdictLines, workingLines } from './verdict-lines.ts';

function welcome({ lab, workDir, state: { backend, namespace, notice } }: AttemptView): string {
  const place = lab.needsCluster ? `, on the ${backend} cluster, in the namespace ${namespace}` : '';
  return [
    `${lab.title}${place}. ${notice ?? ''}`.trim(),
    openingOf(lab),
    lab.needsCluster &&
      `Type the commands in a second terminal, inside "scalelab shell". The lab's files are in ${workDir}`,
    lab.steps.some((step) => step.question) && 'Each line of input answers a question.',
    `For help, type hint${lab.needsCluster ? ', or why to have the HPA explained' : ''}.\n`,
  ]
    .filter(Boolean)
    .join('\n');
}

function lesson(lab: Lab, step: Step): string {
  const solution = !step.question && !keepsSolution(lab, step) && step.solution;
  const commands = [solution && `Run:  ${solution}`, ...step.look.map((command) => `Look: ${command}`)];
  const parts = [`== ${step.title} ==`, step.lesson.trim(), commands.filter(Boolean).join('\n'), step.question?.prompt];
  return `\n${parts.filter(Boolean).join('\n\n')}\n`;
}

/** Returns a function that prints what is new in the attempt: each lesson when its turn comes, and each verdict. */
export function narrator(view: AttemptView, help: PlainHelp, print: (line: string) => void): () => void {
  const { lab } = view;
  const told = new Map<string, string>();
  const isNew = (topic: string, now = ''): boolean => told.get(topic) !== now && Boolean(told.set(topic, now));

  function tellVerdict(state: StepState, shown: StepState): void {
    const { step, verdict, answer } = state;
    const { status, reason } = shown.verdict;
    const news = isDone(verdict) ? status : `${status} ${reason} ${answer}`;
    if (reason === 'unanswered' || !isNew(`verdict ${step.id}`, news)) return;
    if (answer !== undefined && told.has(`lesson ${step.id}`)) {
      for (const line of workingLines(step.question, answer)) print(line);
    }
    print(verdictLines(shown));
    if (isDone(verdict)) return;
    if (verdict.status !== 'pending' && step.retry) print(`To try again: ${step.retry}`);
    const hint = status === 'failed' && !lab.challenge && help.nextHint(state);
    if (hint) print(hint);
  }

  return () => {
    const { steps, secondsLeft } = view.state;
    if (isNew('welcome')) print(welcome(view));
    const shown = shownSteps(steps);
    for (const state of steps) if (isDone(state.verdict)) tellVerdict(state, state);
    const turn = steps.findIndex(({ verdict }) => !isDone(verdict));
    const current = steps[turn];
    if (!current) return;
    if (isNew(`lesson ${current.step.id}`)) print(lesson(lab, current.step));
    tellVerdict(current, shown[turn] ?? current);
    const minutes = secondsLeft === undefined ? undefined : Math.max(0, Math.ceil(secondsLeft / 60));
    if (minutes !== undefined && isNew('clock', `${minutes}`)) {
      print(minutes > 0 ? `The clock: ${minutes} min left.` : 'Time is up. You can still finish.');
    }
  };
}
