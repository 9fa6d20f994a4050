import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotationOf } from '../../../runner/results/annotations.ts';
import { junitXml } from '../../../runner/results/junit.ts';
import { printable } from '../../../runner/support/printable.ts';
import { browserTest, openPage } from '../../helpers/browser.ts';
import { scratchDir } from '../../helpers/cli.ts';
import { hostileText } from '../../helpers/hostile.ts';
import { labOf } from '../../helpers/labs.ts';

const resultOf = (text: string, status = 'failed') => ({
  proof: {
    lab: labOf('lab', { dir: '/repo/lab' }),
    kind: 'wrong',
    name: text,
    answer: { file: '/repo/a,b/lab.yaml', line: 7 },
  },
  status,
  message: text,
  seconds: 1.5,
});

browserTest('JUnit is well-formed XML in which any text stays text', async () => {
  const worst = '"><x/>&amp;]]><y/>]]><z/>]]\uFFFF><w/>\0\u001B\uD800';
  const texts = [worst, ...fc.sample(hostileText, { seed: 1, numRuns: 50 })];
  const xml = junitXml(
    texts.flatMap((text) => ['failed', 'inconclusive', 'passed'].map((status) => resultOf(text, status))),
  );
  const blank = join(scratchDir(), 'blank.html');
  writeFileSync(blank, '');
  const { page } = await openPage(blank);
  const parsed = await page.evaluate((source) => {
    const document = new DOMParser().parseFromString(source, 'text/xml');
    const counts = ['tests', 'failures', 'errors'].map((name) => document.documentElement.getAttribute(name));
    const tags = [...new Set([...document.querySelectorAll('*')].map(({ tagName }) => tagName))];
    return { counts, tags, name: document.querySelector('testcase')?.getAttribute('name') };
  }, xml);
  expect(parsed).toEqual({
    counts: ['153', '51', '51'],
    tags: ['testsuites', 'testsuite', 'testcase', 'failure', 'error', 'system-out'],
    name: 'rejects "><x/>&amp;]]><y/>]]><z/>]]><w/>',
  });
});

test('an annotation is one command, whatever the lab says', () => {
  const pieces = fc.array(fc.oneof(hostileText, fc.constantFrom('\n::add-mask::', ',line=1', '%0A', '::')));
  const property = fc.property(pieces, (parts) => {
    const text = parts.join('');
    const command = /^::error file=a%2Cb\/lab\.yaml,line=7,title=[^:,\r\n]*::([^\r\n]*)$/;
    const [, message] = command.exec(annotationOf(resultOf(text), '/repo')) ?? [];
    expect(message.replaceAll('%0A', '\n').replaceAll('%25', '%')).toBe(printable(text));
  });
  fc.assert(property, { seed: 1 });
});
