import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { isDone } from '../../graders/verdict.ts';
import type { AttemptView, StepState } from '../attempt/state.ts';
import { PlainHelp } from './help.ts';
import { narrator } from './narrator.ts';
import { activityReporter } from './output.ts';

const requests = ['hint', 'solution', 'why'] as const;
const requestIn = (line: string): (typeof requests)[number] | undefined =>
  requests.find((word) => word === line.toLowerCase());

export interface PlainOptions {
  print(line: string): void;
  /** Answers and requests for help, one a line. */
  input?: Readable;
  signal: AbortSignal;
}

/** The lab as plain lines. Ends with the lab or the signal and, where there is no cluster to wait for, with the input. */
export async function followPlainly(view: AttemptView, { print, input, signal }: PlainOptions): Promise<void> {
  const report = activityReporter();
  const help = new PlainHelp(view);
  const narrate = narrator(view, help, print);
  const over = new AbortController();
  const waiting: string[] = [];
  let isInputOver = false;
  let isTaking = false;
  const turn = (): StepState | undefined => view.state.steps.find(({ verdict }) => !isDone(verdict));

  /** Uses the next line that fits the step, if there is one. Answers wait for their question. */
  function take(current: StepState): boolean {
    const { id, question } = current.step;
    const at = question ? 0 : waiting.findIndex(requestIn);
    const [line] = at < 0 ? [] : waiting.splice(at, 1);
    if (line === undefined) return false;
    const request = requestIn(line);
    if (request) print(help[request](current));
    else if (question?.kind === 'reading') {
      // A list of answers need not know where the reading steps are.
      if (line && line !== question.solution) waiting.unshift(line);
      view.answer(id, question.solution);
    } else if (line) view.answer(id, line);
    return true;
  }

  function update(): void {
    if (view.state.preparing) {
      if (view.lab.needsCluster) report(view.state.preparing);
      return;
    }
    narrate();
    // An answer changes the state at once, which calls this again.
    if (isTaking) return;
    isTaking = true;
    for (let current = turn(); current && !view.state.preparing && take(current); ) current = turn();
    isTaking = false;
    if (view.state.finished || (isInputOver && !view.lab.needsCluster && turn())) over.abort();
  }

  const lines = input && createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY, terminal: false });
  lines?.on('line', (line) => {
    waiting.push(line.trim());
    update();
  });
  lines?.on('close', () => {
    isInputOver = true;
    update();
  });
  const unsubscribe = view.subscribe(update);
  const end = AbortSignal.any([signal, over.signal]);
  await Promise.race([view.broken, end.aborted || once(end, 'abort')]).finally(() => {
    unsubscribe();
    lines?.removeAllListeners('close').close();
    input?.destroy();
  });
  const { finished, debrief } = view.state;
  if (finished) print(`\n${[debrief, view.lab.recap.trim()].filter(Boolean).join('\n\n')}\n`);
}
