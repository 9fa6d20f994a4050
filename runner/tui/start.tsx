import type { AttemptState, AttemptView } from '../attempt/state.ts';
import type { Lab } from '../course/lab.ts';
import type { Summary } from '../course/summary.ts';
import { readProgress } from '../progress/store.ts';
import { Frame } from './screens/frame.tsx';
import { LabScreen } from './screens/lab.tsx';
import { Menu } from './screens/menu.tsx';
import { type Session, startSession } from './terminal/session.ts';

export interface TuiOptions {
  labs: Summary[];
  /** Opened at once, in place of the menu. */
  first?: Lab;
  load(chosen: Summary): Promise<Lab>;
  open(lab: Lab): AttemptView;
}

async function chooseLab(session: Session, { labs, load }: TuiOptions): Promise<Lab | undefined> {
  const progress = readProgress();
  const chosen = await session.ask<Summary>((answer) => <Menu labs={labs} progress={progress} onChoose={answer} />);
  return chosen && load(chosen);
}

/** Shows an attempt until the learner leaves it, then closes it. Resolves to whether the menu comes next. */
async function play(session: Session, attempt: AttemptView): Promise<boolean> {
  let next: string | undefined;
  try {
    next = await Promise.race([
      attempt.broken,
      session.ask<string>((answer) => <LabScreen attempt={attempt} lend={session.lend} onLeave={answer} />),
    ]);
    return next === 'menu';
  } finally {
    if (next === 'menu') void session.ask(() => <Frame lines={[' Saving…']} />).catch(() => {});
    else await session.restore();
    await attempt.close();
  }
}

/** Needs a terminal on stdin and stdout. `lastState` is that of the last lab that was open. */
export async function runTui(options: TuiOptions): Promise<{ lastState?: AttemptState }> {
  const session = startSession();
  let lastState: AttemptState | undefined;
  try {
    let lab = options.first ?? (await chooseLab(session, options));
    while (lab) {
      const attempt = options.open(lab);
      const toMenu = await play(session, attempt);
      lastState = attempt.state;
      lab = toMenu ? await chooseLab(session, options) : undefined;
    }
    return { lastState };
  } finally {
    await session.restore();
    session.release();
  }
}
