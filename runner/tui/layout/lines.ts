import { clip, pad, widthOf } from '../../markdown/wrap.ts';
import { printable } from '../../support/printable.ts';
import { paint } from './paint.ts';

export interface Size {
  width: number;
  height: number;
}

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Outside text, for a place that has one line. */
export const oneLine = (text: string): string => printable(text).trim().replaceAll('\n', ' ');

/** The parts that are present, with dots between them. */
export const dotted = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(paint.dim(' · '));

/** `left` and `right` at the two ends of a line. `left` gives way. */
export function spread(left: string, right: string, width: number): string {
  return clip(`${pad(left, width - widthOf(right) - 1)} ${right}`, width);
}

/** A horizontal line with a label near each end. */
export function rule(width: number, left = '', right = ''): string {
  const end = right && ` ${right} ${paint.dim('─')}`;
  const start = left && `${paint.dim('─')} ${clip(left, width - widthOf(end) - 4)} `;
  return clip(start + paint.dim('─'.repeat(Math.max(0, width - widthOf(start) - widthOf(end)))) + end, width);
}

export function bar(fraction: number, width: number): string {
  const full = Math.round(clamp(fraction, 0, 1) * width) || 0;
  return paint.cyan('█'.repeat(full)) + paint.dim('░'.repeat(width - full));
}

/** Exactly `height` lines. */
export function fill(lines: string[], height: number): string[] {
  return Array.from({ length: height }, (_, row) => lines[row] ?? '');
}

/** At most `height` lines. A cut is marked. */
export function shorten(lines: string[], { width, height }: Size): string[] {
  if (lines.length <= height) return lines;
  return lines.slice(0, height).map((line, row) => (row === height - 1 ? clip(`${line} …`, width) : line));
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => ` ${line}`);
}

export function beside(left: string[], leftWidth: number, right: string[]): string[] {
  return right.map((line, row) => pad(left[row] ?? '', leftWidth) + line);
}

/** Where a window of `room` items starts in a list of `length`, so that `index` is near its middle. */
export function windowStart(index: number, length: number, room: number): number {
  return clamp(index - Math.floor(room / 2), 0, length - room);
}

/** The cue that there is more to scroll to. */
export function more(arrow: '↑' | '↓', count: number): string {
  return count > 0 ? paint.yellow(`${arrow} ${count} more`) : '';
}
