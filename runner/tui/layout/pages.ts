import type { Explanation } from '../../../graders/explain/index.ts';
import { openingOf } from '../../attempt/opening.ts';
import type { Lab, Step } from '../../course/lab.ts';
import { renderMarkdown } from '../../markdown/render.ts';
import { fold, hang, widthOf, wrap } from '../../markdown/wrap.ts';
import { printable } from '../../support/printable.ts';
import type { Spoilers } from '../hooks/use-spoilers.ts';
import { keyCap } from './keys.ts';
import { oneLine } from './lines.ts';
import { paint } from './paint.ts';

const readableWidth = 100;

export function prose(markdown: string, width: number): string[] {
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

function lessonPage(step: Step, width: number): string[] {
  const looks = step.look.slice(0, 9).flatMap((look, index) => commandLines(`${keyCap(`${index + 1}`)} `, look, width));
  return [...prose(step.lesson, width), ...(looks.length > 0 ? ['', paint.bold('Look around'), ...looks] : [])];
}

/** The text at a place in the lab: the opening before and at its first step, and the debrief and recap past its last. */
export function stepPage(lab: Lab, index: number, debrief: string | undefined, width: number): string[] {
  const step = lab.steps[index];
  if (index >= lab.steps.length) return prose(debrief ? `${debrief}\n\n## Recap\n\n${lab.recap}` : lab.recap, width);
  const opening = index <= 0 ? [...prose(openingOf(lab), width), ''] : [];
  return [...opening, ...(step ? lessonPage(step, width) : [])];
}

export function hintsPage(step: Step, { hints, next, solution }: Spoilers, width: number): string[] {
  const lines = hints.flatMap((hint, index) => hang(paint.dim(`${index + 1}. `), prose(hint, width - 3)));
  if (solution === 'revealed') lines.push(...commandLines(paint.bold('Solution '), step.solution ?? '', width));
  const offer = { hint: 'another hint', solution: 'the solution' };
  return [...lines, next ? `${keyCap('h')} show ${offer[next]}` : paint.dim('There are no more hints for now.')];
}

export function whyPage(explanation: Explanation | undefined, width: number): string[] {
  if (!explanation) return ['There is no HPA to explain just now.'];
  const point = (line: string): string[] => hang(paint.dim('• '), wrap(oneLine(line), width - 2));
  return [
    ...wrap(paint.bold(oneLine(explanation.headline)), width),
    ...explanation.sections.flatMap(({ title, lines }) => ['', paint.bold(oneLine(title)), ...lines.flatMap(point)]),
  ];
}

export function outputPage(command: string, output: string, width: number): string[] {
  const lines = (text: string): string[] =>
    printable(text)
      .trimEnd()
      .split('\n')
      .flatMap((line) => fold(line.trimEnd(), width));
  return [...lines(`$ ${command}`).map((line) => paint.cyan(line)), ...(output ? lines(output) : [])];
}
