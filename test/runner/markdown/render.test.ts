import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../../runner/markdown/render.ts';
import { expectSafeLines, hostileText } from '../../helpers/hostile.ts';

const plain = (source: string, width = 30) => renderMarkdown(source, { width, colour: false }).join('\n');

const lesson = `## Targets

The HPA shows \`<unknown>/50%\` or <none> at
first, &lt;1 min. See [docs](https://k8s.io).

<!-- for authors -->

1. Apply it and wait for the first sample.
   - then **look**
2. Done.

> Note this.

\`\`\`yaml
spec:
  maxReplicas: 4
\`\`\`

| field | means |
|---|---|
| max | the most pods there will ever be |
`;

test('without colour, structure still shows', () => {
  expect(plain(lesson)).toBe(`## Targets

The HPA shows \`<unknown>/50%\`
or <none> at first, <1 min.
See docs (https://k8s.io).

1. Apply it and wait for the
   first sample.
   • then look
2. Done.

│ Note this.

  spec:
    maxReplicas: 4

field  means
─────  ───────────────────────
max    the most pods there
       will ever be`);
});

test('a BOM and CRLF change nothing', () => {
  expect(plain(`\uFEFF${lesson.replaceAll('\n', '\r\n')}`)).toBe(plain(lesson));
});

test('a table with no room for its columns becomes a list', () => {
  expect(plain('| a | b |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |', 10)).toBe('a: 1\nb: 2\n\na: 3\nb: 4');
});

test('a style that spans a break is closed and opened again, so that any line can be the first on screen', () => {
  expect(renderMarkdown('`aa bb`', { width: 3, colour: true })).toEqual([
    '\u001B[36maa\u001B[39m',
    '\u001B[36mbb\u001B[39m',
  ]);
});

test('no line is wider than asked, and no escape gets through', () => {
  const property = fc.property(hostileText, fc.integer({ min: 1, max: 100 }), fc.boolean(), (source, width, colour) => {
    const lines = renderMarkdown(source, { width, colour });
    expectSafeLines(lines, width);
    if (!colour) expect(lines.join('')).not.toContain('\u001B');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('wrapping loses no character', () => {
  const text = fc.array(fc.stringMatching(/^[a-z日本]{1,40}$/), { minLength: 1 }).map((words) => words.join(' '));
  const around = fc.constantFrom('%', '- %', '> %', '```\n%\n```', '> - **%**');
  const property = fc.property(text, around, fc.integer({ min: 8, max: 60 }), (words, shape, width) => {
    expect(plain(shape.replace('%', words), width).replace(/[\s•│]/g, '')).toBe(words.replaceAll(' ', ''));
  });
  fc.assert(property, { seed: 1 });
});

test.each(['>', '- ', '1. ', '> - ', '*'])('%j nested thousands deep still shows its text', (mark) => {
  const source = `${mark.repeat(3000)}core${mark === '*' ? mark.repeat(3000) : ''}`;
  expect(plain(source, 20_000)).toContain('core');
});
