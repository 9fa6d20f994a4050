import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { isHidden, shownSteps } from '../../attempt/hints.ts';
import type { AttemptView } from '../../attempt/state.ts';
import { wrap } from '../../markdown/wrap.ts';
import type { Lend } from '../hooks/use-handover.ts';
import { useKeys } from '../hooks/use-keys.ts';
import { type Leave, useLabControls } from '../hooks/use-lab-controls.ts';
import { usePanes } from '../hooks/use-panes.ts';
import { useSize } from '../hooks/use-size.ts';
import { header, placeOf } from '../layout/header.ts';
import { type Hint, keyBar } from '../layout/keys.ts';
import { labFrame, shareRows, textWidth } from '../layout/lab-frame.ts';
import { oneLine } from '../layout/lines.ts';
import { paint } from '../layout/paint.ts';
import { preparingPanel, recapPanel, stepPanel, whyLine } from '../layout/panel.ts';
import { mainCommand, retryCommand } from '../step-commands.ts';
import { Frame } from './frame.tsx';

interface LabProps {
  attempt: AttemptView;
  lend: Lend;
  onLeave: Leave;
}

const always: Hint[] = [
  ['?', 'keys'],
  ['q', 'quit'],
];

export function LabScreen({ attempt, lend, onLeave }: LabProps): ReactNode {
  const { lab } = attempt;
  const size = useSize();
  const subscribe = useCallback((listener: () => void) => attempt.subscribe(listener), [attempt]);
  const state = useSyncExternalStore(subscribe, () => attempt.state);
  const controls = useLabControls(attempt, state, lend, onLeave);
  const { cursor, message, page, spoilers } = controls;

  const inner = size.width - 2;
  const steps = shownSteps(state.steps);
  const [current, shown] = [state.steps[cursor.index], steps[cursor.index]];
  const offers = current && {
    main: mainCommand(current.step, spoilers.solution === 'kept'),
    retry: retryCommand(current),
    onward: lab.steps[cursor.onward]?.title ?? 'the recap',
    isAsking: page === 'question',
  };
  const ending = cursor.index < 0 ? preparingPanel : recapPanel;
  const panel = shown && offers ? stepPanel(state, shown, offers, inner) : ending(state, inner, lab);
  if (message) panel.actions.push(...wrap(paint.yellow(oneLine(message)), inner));

  // The charts and the why line tell the cause as surely as the verdict does.
  const isLive = current !== undefined && !current.step.question;
  const vitals = isLive && !(spoilers.isWhyKept && state.steps.some(isHidden)) ? state.vitals : [];
  const explanation = isLive && !spoilers.isWhyKept && page !== 'why' ? attempt.explain() : undefined;
  const why = explanation ? whyLine(explanation, size.width) : [];
  const chartOpen = controls.chartOpen && page !== 'help' && page !== 'why';
  const rows = shareRows({ ...size, height: size.height - why.length }, panel, vitals, chartOpen);
  const { panes, scrolling } = usePanes(attempt, state, controls, { width: textWidth(size.width), height: rows.panes });
  const isTyping = page === 'question';
  useKeys({ ...scrolling, ...controls.bindings }, { isActive: !controls.away, onKey: controls.onKey, isTyping });

  const lines = labFrame({
    size,
    rows,
    steps,
    vitals,
    stepIndex: cursor.index,
    header: header(oneLine(lab.title), placeOf(lab, state), state.totalXp, size.width),
    panes,
    panel,
    why,
    keys: keyBar(controls.hints, always, size.width),
  });
  return <Frame lines={lines} />;
}
