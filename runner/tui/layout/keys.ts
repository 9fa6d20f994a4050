import type { Lab } from '../../course/lab.ts';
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

const clusterKeys: Hint[] = [
  ['r', 'Run the command that is shown'],
  ['1-9', 'Run a command from "Look around", at the end of the lesson'],
  ['t', 'Try again, when a step offers it'],
  ['x', 'Stop the running command (Ctrl-C does too)'],
  ['o', "Show the last command's output"],
  ['w', 'Show why the HPA has this count, with the full working'],
  ['c', 'Hide or show the chart'],
  ['s', 'Open a shell that points at the cluster; exit returns here'],
  ['e', "Edit the step's file"],
];

const labKeys: Hint[] = [
  ['Enter', 'Open a question, give your answer, or go on from a passed step'],
  ['← →', 'Move between steps; in a question, change a setting'],
  ['↑ ↓', 'Choose, or scroll (also j, k, Space, PgUp, PgDn, Home, End)'],
  ['h', 'Show a hint, and on the next press another'],
  ['Esc', 'Go back to the lesson'],
  ['m', 'Go to the course menu'],
  ['q', 'Quit; you can resume where you left off'],
];

export function helpPage({ needsCluster }: Lab, workDir: string, width: number): string[] {
  const lines = (keys: Hint[]): string[] =>
    keys.flatMap(([key, action]) => hang(paint.bold(key.padEnd(8)), wrap(action, width - 8)));
  if (!needsCluster) return lines(labKeys);
  return [
    ...lines([...clusterKeys, ...labKeys]),
    '',
    ...wrap(`Commands from a second terminal count too: run ${paint.cyan('scalelab shell')} there.`, width),
    ...wrap(`Your files are in ${oneLine(workDir)}`, width),
  ];
}
