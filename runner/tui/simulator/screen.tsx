import { type ReactNode, useState } from 'react';
import { adjust } from '../../../graders/sim/adjust.ts';
import { type SimSettings, settingKeys } from '../../../graders/sim/settings.ts';
import { scenarioText } from '../../../graders/sim/wording.ts';
import { clip } from '../../markdown/wrap.ts';
import { movement, useKeys } from '../hooks/use-keys.ts';
import { useSize } from '../hooks/use-size.ts';
import { type Hint, keyBar } from '../layout/keys.ts';
import { clamp } from '../layout/lines.ts';
import { Frame } from '../screens/frame.tsx';
import { startSession } from '../terminal/session.ts';
import { simLayout } from './layout.ts';

const hints: Hint[] = [
  ['↑↓', 'choose'],
  ['←→', 'change'],
  ['r', 'reset'],
];

function SimScreen({ first, onQuit }: { first: SimSettings; onQuit(last: SimSettings): void }): ReactNode {
  const { width, height } = useSize();
  // One state, so that keys which arrive together each act on what the one before left.
  const [{ settings, row }, update] = useState({ settings: first, row: 0 });
  const choose = (by: number): void =>
    update((now) => ({ ...now, row: clamp(now.row + by, 0, settingKeys.length - 1) }));
  const change = (direction: 1 | -1) => (): void =>
    update((now) => ({ ...now, settings: adjust(now.settings, settingKeys[now.row] ?? 'target', direction) }));
  useKeys({
    ...movement(choose, settingKeys.length),
    left: change(-1),
    right: change(1),
    '-': change(-1),
    '+': change(1),
    r: () => update((now) => ({ ...now, settings: first })),
    q: () => onQuit(settings),
    'ctrl-c': () => onQuit(settings),
  });
  const view = { width, height: height - 2, settings, tunable: settingKeys, selected: settingKeys[row] };
  const header = clip(` ${scenarioText(settings)}`, width);
  return <Frame lines={[header, ...simLayout(view), keyBar(hints, [['q', 'quit']], width)]} />;
}

/** Resolves to the settings that the user left on the screen, or to nothing after a signal. */
export async function tuneInTerminal(first: SimSettings): Promise<SimSettings | undefined> {
  const session = startSession();
  try {
    return await session.ask<SimSettings>((answer) => <SimScreen first={first} onQuit={answer} />);
  } finally {
    await session.restore();
    session.release();
  }
}
