import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect } from 'vitest';

const controls = ['\u001B[2J', '\u001B[8m', '\u001B]0;t\u0007', '\u001B', '\u009B2J', '\r', '\b', '\t', '\u202E'];
const entities = ['&#27;[2J', '&#x1b;[8m', '&#155;', '&#7;', '&Tab;', '&NewLine;', '&#x202e;', '&#10;'];
const markup = ['\n', '\n\n', '# ', '- ', '1. ', '> ', '```\n', '`', '**', '_', '~~', '[a](', ')', '<b>', '- [x] '];
const words = [
  'word ',
  'x'.repeat(90),
  '日本語',
  '👩‍👩‍👧',
  'é',
  'नमस्ते',
  '    ',
  '\n| a | b |\n|-|-|\n| ',
  ' | ',
  '---',
];

/** Markdown, wide characters and everything that a terminal would obey, mixed. */
export const hostileText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...controls, ...entities, ...markup, ...words), weight: 6 },
      fc.string({ unit: 'binary' }),
    ),
    {
      maxLength: 30,
      size: 'max',
    },
  )
  .map((parts) => parts.join(''));

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the only escapes allowed.
const ownStyles = /\u001B\[(?:[1-47]|2[2-47]|3[1-69])m/g;

export function expectSafeLines(lines: string[], width: number) {
  for (const line of lines) {
    expect(stringWidth(line), JSON.stringify(line)).toBeLessThanOrEqual(width);
    expect(line.replace(ownStyles, '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
}
