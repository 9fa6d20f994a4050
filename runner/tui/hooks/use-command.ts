import { useEffect, useRef, useState } from 'react';
import type { AttemptView } from '../../attempt/state.ts';
import { messageOf } from '../../support/errors.ts';

const keptCharacters = 64_000;
const redrawMs = 100;

export interface Run {
  id: number;
  command: string;
  /** The end of what it wrote. */
  output: string;
  outcome: 'running' | 'stopped' | { exitCode: number };
}

export interface CommandRunner {
  /** The latest run. */
  run?: Run;
  /** Stops the run before it. */
  start(command: string): void;
  stop(): void;
}

export function useCommand(attempt: AttemptView): CommandRunner {
  const [run, setRun] = useState<Run>();
  const active = useRef<{ id: number; abort?: AbortController }>({ id: 0 });
  useEffect(() => () => active.current.abort?.abort(), []);

  async function start(command: string): Promise<void> {
    active.current.abort?.abort();
    const abort = new AbortController();
    const id = active.current.id + 1;
    active.current = { id, abort };
    let output = '';
    let dropped = false;
    let timer: NodeJS.Timeout | undefined;
    const show = (outcome: Run['outcome']): void => {
      clearTimeout(timer);
      timer = undefined;
      const shown = dropped ? `(earlier output is not kept)\n${output.slice(output.indexOf('\n') + 1)}` : output;
      if (active.current.id === id) setRun({ id, command, output: shown, outcome });
    };
    let outcome: Run['outcome'] = 'running';
    const onOutput = (text: string): void => {
      dropped ||= output.length + text.length > keptCharacters;
      output = (output + text).slice(-keptCharacters);
      timer ??= setTimeout(() => show(outcome), redrawMs);
    };
    show(outcome);
    const exitCode = await attempt.run(command, { onOutput, signal: abort.signal }).catch((error: unknown) => {
      if (!abort.signal.aborted) onOutput(`${messageOf(error)}\n`);
      return 1;
    });
    outcome = abort.signal.aborted ? 'stopped' : { exitCode };
    show(outcome);
  }

  return { run, start: (command) => void start(command), stop: () => active.current.abort?.abort() };
}
