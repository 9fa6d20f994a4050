import { useState } from 'react';
import type { AttemptState, AttemptView } from '../../attempt/state.ts';
import type { Place } from '../../support/foreground.ts';
import type { Hint } from '../layout/keys.ts';
import { mainCommand, retryCommand } from '../step-commands.ts';
import { type Run, useCommand } from './use-command.ts';
import { type Lend, useHandover } from './use-handover.ts';
import type { Bindings } from './use-keys.ts';
import { type StepCursor, useStepCursor } from './use-step-cursor.ts';

export type Page = 'lesson' | 'output' | 'help';
export type Leave = (to: 'menu' | 'quit') => void;

export interface LabControls {
  cursor: StepCursor;
  page: Page;
  run?: Run;
  chartOpen: boolean;
  /** Shown until the next key. */
  message?: string;
  away: boolean;
  bindings: Bindings;
  /** Most useful first. */
  hints: Hint[];
  onKey(): void;
}

const shellBanner = "This shell points at the lab's cluster, and recording goes on.\nType exit to return to the lab.";

/** What the keys of the lab screen do, and the state that they change. */
export function useLabControls(attempt: AttemptView, state: AttemptState, lend: Lend, leave: Leave): LabControls {
  const [page, setPage] = useState<Page>('lesson');
  const [chartOpen, setChartOpen] = useState(true);
  const [message, setMessage] = useState<string>();
  const [readNotice, setReadNotice] = useState<string>();
  const cursor = useStepCursor(state);
  const { run, start, stop } = useCommand(attempt);
  const handover = useHandover(lend, setMessage);

  const current = state.steps[cursor.index];
  const looks = current?.step.look.slice(0, 9) ?? [];
  const file = current?.step.edit;
  const running = run?.outcome === 'running';
  // A command that only looks can be cut short at any time. One that changes the cluster is stopped only on request.
  const changing = running && !state.steps.some(({ step }) => step.look.includes(run.command));

  const whenReady = (act: () => void) => (): void =>
    state.preparing ? setMessage('Commands can run once the cluster is ready.') : act();
  const runs = (command?: string): Bindings[string] =>
    command !== undefined &&
    whenReady(() => {
      setPage('output');
      if (changing) setMessage('The last command is still running. Wait for it, or press x to stop it.');
      else start(command);
    });
  const opens = (banner: string, program: (place: Place) => Promise<unknown>): Bindings[string] =>
    whenReady(() => handover.start(banner, (signal) => program({ cwd: attempt.workDir, env: attempt.env(), signal })));
  const move = (by: number): void => {
    if (!changing) stop();
    setPage('lesson');
    cursor.move(by);
  };
  const goOn = (): void => {
    if (!current) leave('menu');
    else if (current.verdict.status === 'passed') move(cursor.onward - cursor.index);
    else setMessage('Enter goes on once this step has passed. To read ahead, press →.');
  };

  const bindings: Bindings = {
    ...Object.fromEntries(looks.map((look, index) => [index + 1, runs(look)])),
    r: runs(current && mainCommand(current.step)),
    t: runs(current && retryCommand(current)),
    x: stop,
    s: opens(shellBanner, async (place) => (await import('../../support/shell.ts')).openShell(place)),
    e: !!file && opens('', async (place) => (await import('../../support/editor.ts')).openEditor(place, file)),
    enter: goOn,
    left: () => move(-1),
    right: () => move(1),
    o: run && (() => setPage(page === 'output' ? 'lesson' : 'output')),
    '?': () => setPage(page === 'help' ? 'lesson' : 'help'),
    escape: () => setPage('lesson'),
    c: () => setChartOpen(!chartOpen),
    m: () => leave('menu'),
    q: () => leave('quit'),
    'ctrl-c': running ? stop : () => leave('quit'),
  };
  const hints: (Hint | false)[] = [
    running && ['x', 'stop'],
    page !== 'lesson' ? ['Esc', 'lesson'] : !!run && ['o', 'output'],
    ['↑↓', 'scroll'],
    ['←→', 'steps'],
    looks.length > 0 && [looks.length > 1 ? `1-${looks.length}` : '1', 'look'],
    !!file && ['e', 'edit'],
    ['s', 'shell'],
    !!current && state.vitals.length > 0 && ['c', 'chart'],
    ['m', 'menu'],
  ];
  return {
    cursor,
    page,
    run,
    chartOpen,
    message: message ?? (state.notice === readNotice ? undefined : state.notice),
    away: handover.away,
    bindings,
    hints: hints.filter((hint) => hint !== false),
    onKey: () => {
      setMessage(undefined);
      setReadNotice(state.notice);
    },
  };
}
