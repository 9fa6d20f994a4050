import { clip, hang, widthOf, wrap } from '../../markdown/wrap.ts';
import { oneLine } from './lines.ts';
import { paint } from './paint.ts';

/** A key as it is shown, and what it does. */
export type Hint = [key: string, action: string];

const hintText = ([key, action]: Hint): string => `${paint.bold(key)} ${paint.dim(action)}`;

/** The bottom line: `always`, after as many of `hints` as fit. */
export function keyBar(hints: Hint[], always: Hint[], width: number): string {
  const line = ` ${[...hints, ...always].map(hintText).join('  ')}`;
  return widthOf(line) > width && hints.length > 0 ? keyBar(hints.slice(0, -1), always, width) : clip(line, width);
}

/** A key that stands out, beside the thing that it does. */
export function keyCap(key: string): string {
  return paint.bold.yellow(`[${key}]`);
}

const labKeys: Hint[] = [
  ['r', 'Run the command that is shown'],
  ['1-9', 'Run a command from "Look around", at the end of the lesson'],
  ['t', 'Try again, when a step offers it'],
  ['x', 'Stop the running command (Ctrl-C does too)'],
  ['Enter', 'Go on, once the step has passed'],
  ['← →', 'Move between steps'],
  ['↑ ↓', 'Scroll (also j, k, Space, PgUp, PgDn, Home, End)'],
  ['o, Esc', "Show the last command's output; go back to the lesson"],
  ['c', 'Hide or show the chart'],
  ['s', 'Open a shell that points at the cluster; exit returns here'],
  ['e', "Edit the step's file"],
  ['m', 'Go to the course menu'],
  ['q', 'Quit; your progress and the cluster stay'],
];

export function helpPage(workDir: string, width: number): string[] {
  return [
    ...labKeys.flatMap(([key, action]) => hang(paint.bold(key.padEnd(8)), wrap(action, width - 8))),
    '',
    ...wrap(`Commands from a second terminal count too: run ${paint.cyan('scalelab shell')} there.`, width),
    ...wrap(`Your files are in ${oneLine(workDir)}`, width),
  ];
}
