import type { AttemptState, AttemptView, StepState } from '../../attempt/state.ts';
import type { Place } from '../../support/foreground.ts';
import type { Hint } from '../layout/keys.ts';
import { mainCommand, retryCommand } from '../step-commands.ts';
import { type Run, useCommand } from './use-command.ts';
import { type Lend, useHandover } from './use-handover.ts';
import type { Bindings } from './use-keys.ts';

export interface CommandKeys {
  run?: Run;
  away: boolean;
  bindings: Bindings;
  hints: (Hint | false)[];
  /** Stops a command that only looks. */
  leaveStep(): void;
}

interface Context {
  attempt: AttemptView;
  state: AttemptState;
  current?: StepState;
  isSolutionKept: boolean;
  lend: Lend;
  showOutput(): void;
  tell(message: string): void;
}

const shellBanner = "This shell points at the lab's cluster, and recording goes on.\nType exit to return to the lab.";

/** The keys that run a step's commands, a shell or an editor. */
export function useCommandKeys({
  attempt,
  state,
  current,
  isSolutionKept,
  lend,
  showOutput,
  tell,
}: Context): CommandKeys {
  const { run, start, stop } = useCommand(attempt);
  const handover = useHandover(lend, tell);
  const { needsCluster } = attempt.lab;
  const looks = current?.step.look.slice(0, 9) ?? [];
  const file = current?.step.edit;
  const running = run?.outcome === 'running';
  // A command that only looks can be cut short at any time. One that changes the cluster is stopped only on request.
  const changing = running && !state.steps.some(({ step }) => step.look.includes(run.command));

  const whenReady = (act: () => void) => (): void =>
    state.preparing ? tell('Commands can run once the cluster is ready.') : act();
  const runs = (command?: string): Bindings[string] =>
    command !== undefined &&
    whenReady(() => {
      showOutput();
      if (changing) tell('The last command is still running. Wait for it, or press x to stop it.');
      else start(command);
    });
  const opens = (banner: string, program: (place: Place) => Promise<unknown>): Bindings[string] =>
    whenReady(() => handover.start(banner, (signal) => program({ cwd: attempt.workDir, env: attempt.env(), signal })));
  return {
    run,
    away: handover.away,
    bindings: {
      ...Object.fromEntries(looks.map((look, index) => [index + 1, runs(look)])),
      r: runs(current && mainCommand(current.step, isSolutionKept)),
      t: runs(current && retryCommand(current)),
      x: stop,
      s: needsCluster && opens(shellBanner, async (place) => (await import('../../support/shell.ts')).openShell(place)),
      e: !!file && opens('', async (place) => (await import('../../support/editor.ts')).openEditor(place, file)),
      ...(running && { 'ctrl-c': stop }),
    },
    hints: [
      looks.length > 0 && [looks.length > 1 ? `1-${looks.length}` : '1', 'look'],
      !!file && ['e', 'edit'],
      needsCluster && ['s', 'shell'],
    ],
    leaveStep: () => void (changing || stop()),
  };
}
