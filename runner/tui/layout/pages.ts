import type { Lab, Step } from '../../course/lab.ts';
import { renderMarkdown } from '../../markdown/render.ts';
import { fold, hang, widthOf, wrap } from '../../markdown/wrap.ts';
import { printable } from '../../support/printable.ts';
import { keyCap } from './keys.ts';
import { paint } from './paint.ts';

const readableWidth = 100;

function prose(markdown: string, width: number): string[] {
  return renderMarkdown(markdown, { width: Math.min(width, readableWidth), colour: paint.level > 0 });
}

/** A command, after the key that runs it. */
export function commandLines(lead: string, command: string, width: number): string[] {
  const lines = printable(command)
    .trim()
    .split('\n')
    .flatMap((line) => wrap(line, width - widthOf(lead)));
  return hang(
    lead,
    lines.map((line) => paint.cyan(line)),
  );
}

export function lessonPage(step: Step, width: number): string[] {
  const looks = step.look.slice(0, 9).flatMap((look, index) => commandLines(`${keyCap(`${index + 1}`)} `, look, width));
  return [...prose(step.lesson, width), ...(looks.length > 0 ? ['', paint.bold('Look around'), ...looks] : [])];
}

export function recapPage(lab: Lab, width: number): string[] {
  return prose(lab.recap, width);
}

export function outputPage(command: string, output: string, width: number): string[] {
  const lines = (text: string): string[] =>
    printable(text)
      .trimEnd()
      .split('\n')
      .flatMap((line) => fold(line.trimEnd(), width));
  return [...lines(`$ ${command}`).map((line) => paint.cyan(line)), ...(output ? lines(output) : [])];
}
