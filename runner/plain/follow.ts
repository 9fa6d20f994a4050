import { once } from 'node:events';
import type { AttemptView } from '../attempt/state.ts';
import { activityReporter } from './output.ts';
import { passPrinter, verdictLines } from './verdict-lines.ts';

/** The lab as plain lines: each lesson when its turn comes, and each change of verdict. Ends with the lab or the signal. */
export async function followPlainly(
  view: AttemptView,
  print: (line: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const report = activityReporter();
  const printPasses = passPrinter(print);
  const finished = new AbortController();
  const shown = { lesson: '', verdict: '', welcome: false };

  function show(): void {
    const { preparing, backend, namespace, notice, steps } = view.state;
    if (preparing) {
      report(preparing);
      return;
    }
    if (!shown.welcome) {
      print(`${view.lab.title}, on the ${backend} cluster, in the namespace ${namespace}. ${notice ?? ''}`.trim());
      print(
        `Type the commands in a second terminal, inside "scalelab shell". The lab's files are in ${view.workDir}\n`,
      );
      shown.welcome = true;
    }
    printPasses(steps);
    const current = steps.find(({ verdict }) => verdict.status !== 'passed');
    if (view.state.finished) finished.abort();
    if (!current) return;
    const { step, verdict } = current;
    if (shown.lesson !== step.id) {
      const commands = [step.solution && `Run:  ${step.solution}`, ...step.look.map((command) => `Look: ${command}`)];
      print(`\n== ${step.title} ==\n\n${step.lesson.trim()}\n\n${commands.filter(Boolean).join('\n')}\n`);
      shown.lesson = step.id;
    }
    const key = `${step.id} ${verdict.status} ${verdict.reason}`;
    if (shown.verdict === key) return;
    shown.verdict = key;
    print(verdictLines(current));
    if (verdict.status !== 'pending' && step.retry) print(`To try again: ${step.retry}`);
  }

  const unsubscribe = view.subscribe(show);
  const end = AbortSignal.any([signal, finished.signal]);
  await Promise.race([view.broken, end.aborted || once(end, 'abort')]).finally(unsubscribe);
  if (view.state.finished) print(`\n${view.lab.recap.trim()}\n`);
}
