import { useMemo } from 'react';
import type { AttemptView } from '../../attempt/state.ts';
import { helpPage } from '../layout/keys.ts';
import type { Pane } from '../layout/lab-frame.ts';
import { dotted, oneLine, type Size } from '../layout/lines.ts';
import { lessonPage, outputPage, recapPage } from '../layout/pages.ts';
import { paint } from '../layout/paint.ts';
import type { Run } from './use-command.ts';
import { type Bindings, movement } from './use-keys.ts';
import type { LabControls } from './use-lab-controls.ts';
import { type Scroll, useScroll } from './use-scroll.ts';

const splitFrom = 20;

function outcomeNote({ outcome }: Run): string {
  if (outcome === 'running') return paint.cyan('running, x stops it');
  if (outcome === 'stopped') return paint.dim('stopped');
  return outcome.exitCode === 0 ? paint.dim('done') : paint.red(`exit code ${outcome.exitCode}`);
}

function usePane(subject: unknown, text: Omit<Pane, 'top'>, follows = false): Pane & Scroll {
  return { ...text, ...useScroll(subject, text.lines.length, text.height, follows) };
}

/** The texts in view, and the keys that scroll the last of them. With room for both, the lesson stays above output. */
export function usePanes(
  { lab, workDir }: AttemptView,
  { cursor, page, run }: LabControls,
  { width, height }: Size,
): { panes: Pane[]; scrolling: Bindings } {
  const step = lab.steps[cursor.index];
  const lessonLines = useMemo(() => (step ? lessonPage(step, width) : recapPage(lab, width)), [lab, step, width]);
  const outputLines = useMemo(() => (run ? outputPage(run.command, run.output, width) : []), [run, width]);
  const helpLines = useMemo(() => (page === 'help' ? helpPage(workDir, width) : []), [page, workDir, width]);
  const split = page === 'output' && height >= splitFrom;
  const lessonRows = split ? Math.min(lessonLines.length + 2, Math.floor(height / 2)) : height;

  const lesson = usePane(step, {
    title: paint.bold(step ? oneLine(step.title) : 'Recap'),
    note: dotted(
      step && paint.dim(`step ${cursor.index + 1} of ${lab.steps.length} · ${step.xp} XP`),
      split && lessonLines.length >= lessonRows && paint.yellow('Esc shows the rest'),
    ),
    lines: lessonLines,
    height: lessonRows - 1,
  });
  const outputRows = split ? height - lessonRows : height;
  const output = usePane(
    run?.id,
    { title: paint.bold('Output'), note: run && outcomeNote(run), lines: outputLines, height: outputRows - 1 },
    true,
  );
  const help = usePane(page, { title: paint.bold('Keys'), lines: helpLines, height: height - 1 });

  const front = { lesson, output, help }[page];
  return { panes: split ? [lesson, output] : [front], scrolling: movement(front.move, Math.max(1, front.height - 1)) };
}
