import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import type { AttemptView } from '../../attempt/state.ts';
import { wrap } from '../../markdown/wrap.ts';
import type { Lend } from '../hooks/use-handover.ts';
import { useKeys } from '../hooks/use-keys.ts';
import { type Leave, useLabControls } from '../hooks/use-lab-controls.ts';
import { usePanes } from '../hooks/use-panes.ts';
import { useSize } from '../hooks/use-size.ts';
import { header } from '../layout/header.ts';
import { type Hint, keyBar } from '../layout/keys.ts';
import { labFrame, shareRows, textWidth } from '../layout/lab-frame.ts';
import { oneLine } from '../layout/lines.ts';
import { paint } from '../layout/paint.ts';
import { recapPanel, stepPanel } from '../layout/panel.ts';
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
  const { cursor, message } = controls;

  const inner = size.width - 2;
  const current = state.steps[cursor.index];
  const onward = lab.steps[cursor.onward]?.title ?? 'the recap';
  const panel = current ? stepPanel(state, current, onward, inner) : recapPanel(state, lab, inner);
  if (message) panel.actions.push(...wrap(paint.yellow(oneLine(message)), inner));
  const rows = shareRows(size, panel, current ? state.vitals : [], controls.chartOpen && controls.page !== 'help');
  const { panes, scrolling } = usePanes(attempt, controls, { width: textWidth(size.width), height: rows.panes });
  useKeys({ ...scrolling, ...controls.bindings }, { isActive: !controls.away, onKey: controls.onKey });

  const backend = state.backend ? `${oneLine(state.backend)} cluster` : 'choosing a cluster';
  const place = lab.needsCluster ? [backend, `namespace ${oneLine(state.namespace)}`] : ['no cluster'];
  const lines = labFrame({
    size,
    rows,
    state,
    stepIndex: cursor.index,
    header: header(oneLine(lab.title), place, state.totalXp, size.width),
    panes,
    panel,
    keys: keyBar(controls.hints, always, size.width),
  });
  return <Frame lines={lines} />;
}
