import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { htmlPage } from '../../../runner/html/page.ts';
import { timeChart } from '../../../runner/html/time-chart.ts';
import { browserTest, openPage } from '../../helpers/browser.ts';
import { scratchDir } from '../../helpers/cli.ts';

const points = [
  [0, 2],
  [10, 2],
  [20, 4],
  [40, undefined],
  [80, 1],
  [100, 1],
];

test.each([
  ['line', 'M0.00 50.00H20.00V0.00H40.00M80.00 75.00H100.00V75.00'],
  ['area', 'M0.00 100V50.00H20.00V0.00H40.00V100M80.00 100V75.00H100.00V75.00V100'],
])('a %s holds each value until the next, and leaves a gap open', (look, path) => {
  const chart = timeChart({ title: 'Pods', seconds: 100, traces: [{ label: 'Ready', look, colour: 'blue', points }] });
  expect(chart).toContain(`d="${path}"`);
});

test('a chart with no data still has axes', () => {
  const chart = timeChart({ title: 'Pods', seconds: 0, traces: [] });
  expect(chart).toContain('>0 s<');
  expect(chart).not.toMatch(/NaN|Infinity/);
});

browserTest('titles, labels and units stay text', async () => {
  const text = `</title>"'><img src=x>&amp;`;
  const traces = [{ label: text, look: 'line', colour: 'blue', points }];
  const file = join(scratchDir(), 'page.html');
  writeFileSync(file, htmlPage({ title: text, body: timeChart({ title: text, unit: text, seconds: 100, traces }) }));
  const { page, faults } = await openPage(file);
  expect(await page.title()).toBe(text);
  expect(await page.locator('figcaption').textContent()).toBe(text + text);
  expect(await page.getByRole('img').getAttribute('aria-label')).toBe(`${text} peaks at 4${text}.`);
  expect(await page.locator('img').count()).toBe(0);
  expect(faults).toEqual([]);
});
