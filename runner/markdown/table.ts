import type { ChalkInstance } from 'chalk';
import type { Tokens } from 'marked';
import { inline } from './inline.ts';
import { pad, widthOf, wrap } from './wrap.ts';

const gap = '  ';
const narrowestColumn = 6;

/** Narrow columns keep their width, and the wide ones share what is left. */
function share(wanted: number[], room: number): number[] {
  const widths = [...wanted];
  const narrowestFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  let left = room;
  for (const [done, [column, want]] of narrowestFirst.entries()) {
    const width = Math.min(want, Math.floor(left / (wanted.length - done)));
    widths[column] = width;
    left -= width;
  }
  return widths;
}

function row(cells: string[], widths: number[]): string[] {
  const wrapped = widths.map((width, column) => wrap(cells[column] ?? '', width));
  return Array.from({ length: Math.max(...wrapped.map((lines) => lines.length)) }, (_, line) =>
    widths
      .map((width, column) => pad(wrapped[column]?.[line] ?? '', width))
      .join(gap)
      .trimEnd(),
  );
}

export function table(token: Tokens.Table, width: number, paint: ChalkInstance): string[] {
  const header = token.header.map((cell) => paint.bold(inline(cell.tokens, paint)));
  const rows = token.rows.map((cells) => cells.map((cell) => inline(cell.tokens, paint)));
  const room = width - gap.length * (header.length - 1);
  if (room < narrowestColumn * header.length) {
    const labelled = (cell: string, column: number): string[] => wrap(`${header[column]}: ${cell}`, width);
    return rows.flatMap((cells) => ['', ...cells.flatMap(labelled)]).slice(1);
  }
  const wanted = header.map((title, column) =>
    rows.reduce((widest, cells) => Math.max(widest, widthOf(cells[column] ?? '')), widthOf(title)),
  );
  const widths = share(wanted, room);
  const underline = paint.dim(widths.map((columns) => '─'.repeat(columns)).join(gap));
  return [...row(header, widths), underline, ...rows.flatMap((cells) => row(cells, widths))];
}
