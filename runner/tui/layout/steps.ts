import type { Status } from '../../../graders/verdict.ts';
import type { StepState } from '../../attempt/state.ts';
import { clip, widthOf } from '../../markdown/wrap.ts';
import { oneLine, type Size, spread, windowStart } from './lines.ts';
import { paint } from './paint.ts';

export const statusLooks = {
  pending: { symbol: '○', colour: 'cyan' },
  passed: { symbol: '✓', colour: 'green' },
  failed: { symbol: '✗', colour: 'red' },
  inconclusive: { symbol: '?', colour: 'yellow' },
  skipped: { symbol: '–', colour: 'dim' },
} as const satisfies Record<Status, unknown>;

export function statusSymbol(status: Status): string {
  const { symbol, colour } = statusLooks[status];
  return paint[status === 'pending' ? 'dim' : colour](symbol);
}

/** The steps on one line. Those farthest from the current one lose their names first, and then their places. */
export function stepStrip(steps: StepState[], current: number, width: number): string {
  const room = Math.floor((width - 22) / 3);
  const start = windowStart(current, steps.length, room);
  const items = steps.slice(start, start + room).map(({ step, verdict }, offset) => {
    const symbol = statusSymbol(verdict.status);
    const distance = Math.abs(start + offset - current);
    const named = `${symbol} ${clip(oneLine(step.id), 18)}`;
    return { symbol, distance, text: distance === 0 ? paint.bold(`[${named}]`) : named };
  });
  const line = (): string =>
    `${start > 0 ? '…' : ''} ${items.map((item) => item.text).join('  ')}${start + room < steps.length ? ' …' : ''}`;
  for (const item of items.toSorted((a, b) => b.distance - a.distance)) {
    if (item.distance > 0 && widthOf(line()) > width) item.text = item.symbol;
  }
  return clip(line(), width);
}

/** The steps as a column, for a wide terminal. */
export function stepList(steps: StepState[], current: number, { width, height }: Size): string[] {
  const start = windowStart(current, steps.length, height);
  return steps.slice(start, start + height).map(({ step, verdict }, offset) => {
    const here = start + offset === current;
    const title = oneLine(step.title);
    const label = `${here ? '▸' : ' '} ${statusSymbol(verdict.status)} ${here ? paint.bold(title) : title}`;
    return spread(label, paint.dim(`${step.xp} XP`), width);
  });
}
