import { useMemo } from 'react';
import type { AttemptState, AttemptView } from '../../attempt/state.ts';
import { helpPage } from '../layout/keys.ts';
import type { Pane } from '../layout/lab-frame.ts';
import { dotted, oneLine, type Size } from '../layout/lines.ts';
import { hintsPage, outputPage, stepPage, whyPage } from '../layout/pages.ts';
import { paint } from '../layout/paint.ts';
import { questionPage, simRows } from '../questions/page.ts';
import type { Run } from './use-command.ts';
import { type Bindings, movement } from './use-keys.ts';
import type { LabControls } from './use-lab-controls.ts';
import { type Scroll, useScroll } from './use-scroll.ts';

const splitFrom = 20;

type Text = Omit<Pane, 'top' | 'height'>;

function outcomeNote({ outcome }: Run): string {
  if (outcome === 'running') return paint.cyan('running, x stops it');
  if (outcome === 'stopped') return paint.dim('stopped');
  return outcome.exitCode === 0 ? paint.dim('done') : paint.red(`exit code ${outcome.exitCode}`);
}

function usePane(subject: unknown, text: Omit<Pane, 'top'>, follows = false): Pane & Scroll {
  return { ...text, ...useScroll(subject, text.lines.length, text.height, follows) };
}

/** The texts in view, and the keys that scroll the last of them. With room for both, the lesson stays above the other. */
export function usePanes(
  attempt: AttemptView,
  { steps, debrief }: AttemptState,
  { cursor: { index }, page, run, draft, spoilers }: LabControls,
  { width, height }: Size,
): { panes: Pane[]; scrolling: Bindings } {
  const { lab, workDir } = attempt;
  const current = steps[index];
  const step = current?.step;
  const lessonLines = useMemo(() => stepPage(lab, index, debrief, width), [lab, index, debrief, width]);
  const outputLines = useMemo(() => (run ? outputPage(run.command, run.output, width) : []), [run, width]);
  const title = paint.bold(step ? oneLine(step.title) : index < 0 ? 'Resuming' : 'Recap');
  const place = step && paint.dim(`step ${index + 1} of ${lab.steps.length} · ${step.xp} XP`);

  const question = (): Text => {
    const roomBelow = height - 1 - lessonLines.length - 1;
    const isSim = step?.question?.kind === 'sim';
    const size = { width, height: roomBelow >= simRows ? roomBelow : height - 1 };
    const lines = current && draft ? questionPage(current, draft, size) : [];
    const withLesson = lessonLines.length > 0 && roomBelow >= (isSim ? simRows : lines.length);
    return { title, note: place, lines: withLesson ? [...lessonLines, '', ...lines] : lines };
  };
  const texts: Record<typeof page, () => Text> = {
    lesson: () => ({ title, lines: [] }),
    question,
    output: () => ({ title: paint.bold('Output'), note: run && outcomeNote(run), lines: outputLines }),
    hints: () => ({ title: paint.bold('Hints'), lines: step ? hintsPage(step, spoilers, width) : [] }),
    why: () => ({ title: paint.bold('Why this count'), lines: whyPage(attempt.explain(), width) }),
    help: () => ({ title: paint.bold('Keys'), lines: helpPage(lab, workDir, width) }),
  };
  const split = (page === 'output' || page === 'hints') && height >= splitFrom;
  const lessonRows = split ? Math.min(lessonLines.length + 2, Math.floor(height / 2)) : height;
  const lesson = usePane(index, {
    title,
    note: dotted(place, split && lessonLines.length >= lessonRows && paint.yellow('Esc shows the rest')),
    lines: lessonLines,
    height: lessonRows - 1,
  });
  const other = usePane(
    `${page} ${page === 'output' ? run?.id : index}`,
    { ...texts[page](), height: (split ? height - lessonRows : height) - 1 },
    page === 'output' || page === 'hints',
  );

  const front = page === 'lesson' ? lesson : other;
  return { panes: split ? [lesson, other] : [front], scrolling: movement(front.move, Math.max(1, front.height - 1)) };
}
