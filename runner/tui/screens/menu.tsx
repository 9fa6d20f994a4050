import { type ReactNode, useState } from 'react';
import type { Summary } from '../../course/summary.ts';
import type { Progress } from '../../progress/store.ts';
import { movement, useKeys } from '../hooks/use-keys.ts';
import { useSize } from '../hooks/use-size.ts';
import { clamp } from '../layout/lines.ts';
import { menuFrame, menuRows, standing } from '../layout/menu-frame.ts';
import { Frame } from './frame.tsx';

interface MenuProps {
  labs: Summary[];
  progress: Progress;
  /** With no lab, the learner quit. */
  onChoose(lab?: Summary): void;
}

/** The lab that was started last or, if that is finished, the next one that is not. */
function labInProgress(labs: Summary[], progress: Progress): number {
  const starts = labs.map((lab) => progress.labs[lab.key]?.attempts.at(-1)?.startedAt ?? '');
  const latest = starts.indexOf(starts.toSorted().at(-1) ?? '');
  const open = labs.flatMap((lab, index) => (standing(progress, lab) === 'finished' ? [] : [index]));
  return open.find((index) => index >= latest) ?? open[0] ?? 0;
}

export function Menu({ labs, progress, onChoose }: MenuProps): ReactNode {
  const size = useSize();
  const [selected, setSelected] = useState(() => labInProgress(labs, progress));
  useKeys({
    ...movement((by) => setSelected((index) => clamp(index + by, 0, labs.length - 1)), menuRows(size.height)),
    enter: () => onChoose(labs[selected]),
    q: () => onChoose(),
    'ctrl-c': () => onChoose(),
  });
  return <Frame lines={menuFrame(labs, progress, selected, size)} />;
}
