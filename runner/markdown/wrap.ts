import sliceAnsi from 'slice-ansi';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the colour codes that we add.
const colourCodes = /\u001B\[\d+m/g;
const oneColumnEach = /^[ -~·…←-↓─-▟○●✓✗]*$/;

/** Columns that a line takes. The short cut covers what we draw, and is many times faster. */
export function widthOf(line: string): number {
  const bare = line.replace(colourCodes, '');
  return oneColumnEach.test(bare) ? bare.length : stringWidth(bare);
}

/** Cuts a line that is too wide, and marks the cut. */
export function clip(line: string, width: number): string {
  if (widthOf(line) <= width) return line;
  for (let end = width - 1; end > 0; end--) {
    // The two libraries disagree about the width of some scripts.
    const kept = sliceAnsi(line, 0, end);
    if (widthOf(kept) < width) return `${kept}…`;
  }
  return width > 0 ? '…' : '';
}

export function pad(line: string, width: number): string {
  const kept = clip(line, width);
  return kept + ' '.repeat(Math.max(0, width - widthOf(kept)));
}

/** Breaks prose between words. */
export function wrap(text: string, width: number): string[] {
  if (!text.includes('\n') && widthOf(text) <= width) return [text];
  return wrapAnsi(text, Math.max(1, width), { hard: true })
    .split('\n')
    .map((line) => clip(line, width));
}

/** Breaks one line of uncoloured code or output at the edge, as a terminal does, and keeps its spaces. */
export function fold(line: string, width: number): string[] {
  if (widthOf(line) <= width) return [line];
  const columns = Math.max(1, width);
  if (oneColumnEach.test(line)) return line.match(new RegExp(`.{1,${columns}}`, 'g')) ?? [];
  return wrapAnsi(line, columns, { hard: true, wordWrap: false, trim: false })
    .split('\n')
    .map((part) => clip(part, width));
}

/** Puts `marker` before the first line, and indents the rest to match. */
export function hang(marker: string, lines: string[]): string[] {
  const indent = ' '.repeat(widthOf(marker));
  return lines.map((line, index) => (index === 0 ? marker : indent) + line);
}
