// The real TUI on a fake attempt, as a program. FAULT names what goes wrong on SIGUSR1, and LOG a file for events.
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { EnvironmentError, ExplainedError } from '../../runner/support/errors.ts';
import { runTui } from '../../runner/tui/start.tsx';
import { FakeAttempt, nineSteps, passed, spike } from './fake-attempt.ts';

const log = (line: string) => appendFileSync(process.env.LOG ?? '', `${line}\n`);

function open() {
  const attempt = new FakeAttempt().grade(passed, passed).update({ vitals: spike });
  attempt.close = () => setTimeout(200).then(() => log('closed'));
  const faults: Record<string, () => unknown> = {
    broken: () => attempt.fail(new EnvironmentError('The cluster is gone.')),
    render: () => attempt.update({ steps: undefined }),
    uncaught: () => JSON.parse('{'),
  };
  process.on('SIGUSR1', () => faults[process.env.FAULT ?? '']?.());
  return attempt;
}

log(`${process.pid}`);
try {
  const { lastState } = await runTui({ labs: [nineSteps], first: nineSteps, load: async () => nineSteps, open });
  log(`left ${lastState?.backend}`);
} catch (error) {
  console.error(`reported: ${error}`);
  process.exitCode = error instanceof ExplainedError ? error.exitCode : 1;
}
