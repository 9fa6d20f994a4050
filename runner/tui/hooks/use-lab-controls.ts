import { useState } from 'react';
import { isDone } from '../../../graders/verdict.ts';
import type { AttemptState, AttemptView, StepState } from '../../attempt/state.ts';
import type { Hint } from '../layout/keys.ts';
import type { Draft } from '../questions/draft.ts';
import { useDraft } from '../questions/use-draft.ts';
import type { Run } from './use-command.ts';
import { useCommandKeys } from './use-command-keys.ts';
import type { Lend } from './use-handover.ts';
import type { Bindings } from './use-keys.ts';
import { type Spoilers, useSpoilers } from './use-spoilers.ts';
import { type StepCursor, useStepCursor } from './use-step-cursor.ts';

export type Page = 'lesson' | 'question' | 'output' | 'hints' | 'why' | 'help';
export type Leave = (to: 'menu' | 'quit') => void;

export interface LabControls {
  cursor: StepCursor;
  page: Page;
  run?: Run;
  draft?: Draft;
  spoilers: Spoilers;
  chartOpen: boolean;
  /** Shown until the next key. */
  message?: string;
  away: boolean;
  bindings: Bindings;
  /** Most useful first. */
  hints: Hint[];
  onKey(): void;
}

const confirmations = {
  solution: 'Show the solution? Press y to see it, or any other key to keep trying.',
  why: 'This may give the diagnosis away. Press y to see it all the same.',
};

/** A question that takes ← and → never opens by itself, so that they can always pass through the steps. */
function firstPage(current: StepState | undefined, index: number): Page {
  const { question, lesson } = current?.step ?? {};
  const hasBeenRead = current?.answer !== undefined || (!lesson && index > 0);
  return hasBeenRead && (question?.kind === 'quiz' || question?.kind === 'predict') ? 'question' : 'lesson';
}

/** What the keys of the lab screen do, and the state that they change. */
export function useLabControls(attempt: AttemptView, state: AttemptState, lend: Lend, leave: Leave): LabControls {
  /** The step's own page, and one that lies over it. */
  const [chosen, choose] = useState<Page>();
  const [cover, setCover] = useState<Page>();
  const [chartOpen, setChartOpen] = useState(true);
  const [message, tell] = useState<string>();
  const [doubt, setDoubt] = useState<keyof typeof confirmations>();
  const [readNotice, setReadNotice] = useState<string>();
  const cursor = useStepCursor(state);
  const current = state.steps[cursor.index];
  const spoilers = useSpoilers(attempt.lab, state.steps, current);
  const drafting = useDraft(current);
  const isSolutionKept = spoilers.solution === 'kept';
  const showOutput = (): void => setCover('output');
  const commands = useCommandKeys({ attempt, state, current, isSolutionKept, lend, showOutput, tell });

  const home = chosen ?? firstPage(current, cursor.index);
  // The next case may begin while the working of the last is open.
  const page = cover && !(cover === 'why' && spoilers.isWhyKept) ? cover : home;
  const asking = page === 'question' ? drafting : undefined;
  const toggle = (other: Page): void => setCover(page === other ? undefined : other);
  const go = (move: () => void): void => {
    commands.leaveStep();
    setCover(undefined);
    choose(undefined);
    move();
  };
  const enter = ({ step: { id, question }, verdict }: StepState): void => {
    const isReading = question?.kind === 'reading';
    if (question && !isReading && page !== 'question') {
      setCover(undefined);
      choose('question');
    } else if (isDone(verdict)) go(cursor.goOn);
    else if (drafting) {
      const answer = drafting.take();
      if (answer) attempt.answer(id, answer);
      else tell('Give your answer first, then press Enter.');
      if (isReading) go(cursor.goOn);
    } else tell('Enter goes on once this step has passed. To read ahead, press →.');
  };
  const hint = (): void => {
    const isReview = page !== 'hints' && spoilers.hints.length > 0;
    setCover('hints');
    if (spoilers.next === 'hint' && !isReview) spoilers.reveal('hint');
    else if (spoilers.next === 'solution' && !isReview) setDoubt('solution');
  };
  const confirm = (what: keyof typeof confirmations): void => {
    spoilers.reveal(what);
    setCover(what === 'why' ? 'why' : 'hints');
  };

  const hasHints = spoilers.next !== undefined || spoilers.hints.length > 0 || spoilers.solution === 'revealed';
  const hasWhy = !!current && (spoilers.isWhyKept || attempt.explain() !== undefined);
  const bindings: Bindings = {
    enter: current ? () => enter(current) : cursor.index >= 0 && (() => leave('menu')),
    left: () => go(() => cursor.move(-1)),
    right: () => go(() => cursor.move(1)),
    o: commands.run && (() => toggle('output')),
    h: hasHints ? hint : () => tell('There is no hint for this just now.'),
    w: hasWhy && (() => (spoilers.isWhyKept ? setDoubt('why') : toggle('why'))),
    y: doubt && (() => confirm(doubt)),
    '?': () => toggle('help'),
    escape: () => (page === home ? choose('lesson') : setCover(undefined)),
    c: () => setChartOpen(!chartOpen),
    m: () => leave('menu'),
    q: () => leave('quit'),
    'ctrl-c': () => leave('quit'),
    ...commands.bindings,
    ...asking?.bindings,
  };
  const hints: (Hint | false)[] = [
    commands.run?.outcome === 'running' && ['x', 'stop'],
    ...(asking?.hints ?? []),
    page !== 'lesson' ? ['Esc', page === home ? 'lesson' : home] : !!commands.run && ['o', 'output'],
    hasHints && ['h', spoilers.next ?? 'hint'],
    hasWhy && ['w', 'why'],
    !asking?.bindings.up && ['↑↓', 'scroll'],
    !asking?.bindings.left && ['←→', 'steps'],
    ...commands.hints,
    !!current && state.vitals.length > 0 && ['c', 'chart'],
    ['m', 'menu'],
  ];
  return {
    cursor,
    page,
    run: commands.run,
    draft: drafting?.draft,
    spoilers,
    chartOpen,
    message: (doubt && confirmations[doubt]) ?? message ?? (state.notice === readNotice ? undefined : state.notice),
    away: commands.away,
    bindings,
    hints: hints.filter((each) => each !== false),
    onKey: () => {
      tell(undefined);
      setDoubt(undefined);
      setReadNotice(state.notice);
    },
  };
}
