import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findLab } from '../../../runner/course/course.ts';
import { reportOn } from '../../../runner/reports/page/page.ts';
import { Series } from '../../../runner/reports/page/series.ts';
import { browserTest, openPage, phone } from '../../helpers/browser.ts';
import { scratchDir } from '../../helpers/cli.ts';
import { entries, header, jsonLines, writeLab } from '../../helpers/recordings.ts';

async function open(lines: unknown[], lab = findLab('05')) {
  const [recording, file] = ['run.jsonl', 'run.html'].map((name) => join(scratchDir(), name));
  writeFileSync(recording, jsonLines([header, ...lines]));
  writeFileSync(file, (await reportOn(recording, () => lab)).html);
  const { page, faults } = await openPage(file, phone);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(phone.viewport.width);
  expect(faults).toEqual([]);
  return { page, texts: (selector: string) => page.locator(selector).allTextContents() };
}

browserTest('the report charts load, CPU and replicas, and marks the evidence of each verdict', async () => {
  const { page, texts } = await open(entries);
  expect(await texts('figcaption b')).toEqual(['Load', 'CPU', 'Replicas']);
  expect((await texts('.number')).sort()).toEqual([...'123456789']);
  expect(await page.locator('.mark').count()).toBe(27);
  expect(await texts('.events li')).toContainEqual(expect.stringContaining('1 → 4 by the HPA, at 181% CPU'));
});

browserTest('a gap of a day is shaded and short, and what it says stays text', async () => {
  const reason = '</li><script>alert(1)</script><img src=x>\u001B[2J';
  const day = 86_400_000;
  const gap = { t: 40_000 + day, type: 'gap', kinds: ['Pod'], reason };
  const { page, texts } = await open([...entries.filter(({ t }) => t < 40_000), gap]);
  expect(await page.locator('.gap').count()).toBe(3);
  expect(await texts('.events li')).toContainEqual(
    expect.stringMatching(/for 24:00:00, counted as 2:00.*<img src=x>$/),
  );
  expect(await page.locator('script, img').count()).toBe(0);
  expect(await texts('.status')).toContain('inconclusive');
});

browserTest('each workload has its own charts, and a recording of a day has a close-up', async () => {
  const { object } = entries.find(({ object }) => object?.kind === 'Deployment');
  const other = { t: 70_000, type: 'put', object: { ...object, metadata: { name: 'other', uid: 'other' } } };
  const ticks = Array.from({ length: 86_400 }, (_, second) => ({ t: 71_000 + second * 1000, type: 'tick' }));
  const { page, texts } = await open([...entries, other, ...ticks]);
  expect(await texts('h2')).toEqual(['Verdicts', 'deployment/hello', 'deployment/other']);
  expect(await texts('h3')).toContain('Until the last verdict');
  expect((await page.content()).length).toBeLessThan(100_000);
});

browserTest('a lab with no cluster has its answers and no charts', async () => {
  const lab = findLab(writeLab(join(scratchDir(), 'reading'), [{ id: 'one' }]));
  const { texts } = await open([{ t: 9, type: 'answer', step: 'one', answer: '<b>read</b>' }], lab);
  expect([await texts('figure'), await texts('.status')]).toEqual([[], ['passed']]);
  expect(await texts('.steps p')).toContain('Answer: <b>read</b>');
});

test('a long series stays small, and keeps a spike and a dip of one second', () => {
  const series = new Series();
  for (let second = 0; second < 100_000; second += 1) {
    series.add({ t: second * 1000, cpu: second === 777 ? 300 : 10, ready: second === 55_555 ? 1 : 3 });
  }
  expect(series.samples.length).toBeLessThanOrEqual(1500);
  expect(series.samples.filter(({ cpu, ready }) => cpu === 300 || ready === 1)).toHaveLength(2);
});
