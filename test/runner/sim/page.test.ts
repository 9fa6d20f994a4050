import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { defaultSettings, settingKeys, settingSpecs } from '../../../graders/sim/settings.ts';
import { simulate } from '../../../graders/sim/simulate.ts';
import { browserTest, openPage, phone } from '../../helpers/browser.ts';
import { newUser } from '../../helpers/cli.ts';

async function open(words: string[], options = {}) {
  const { run, dir } = newUser();
  expect(await run(['sim', '--html', 'spike.html', ...words])).toMatchObject({ exitCode: 0 });
  return openPage(join(dir, 'spike.html'), options);
}

async function expectResults(page: Page, changes: object) {
  const figures = Object.values(simulate({ ...defaultSettings, ...changes }).results);
  expect(await page.locator('dd').allTextContents()).toEqual(figures.map((figure) => figure.toLocaleString('en')));
}

browserTest('it opens on the given settings, and every one can be changed by keyboard', async () => {
  const { page, faults } = await open(['--target', '73', '--startup', '30']);
  const given = { target: 73, startup: 30 };
  await expectResults(page, given);
  const charts = await page.locator('#charts').innerHTML();
  const changed = { ...defaultSettings, ...given };
  for (const key of settingKeys) {
    const spec = settingSpecs[key];
    await page.keyboard.press('Tab');
    await page.keyboard.press('choices' in spec ? 'ArrowDown' : 'ArrowRight');
    changed[key] = 'choices' in spec ? 'queue' : changed[key] + (key === 'target' ? 1 : spec.step);
    expect(await page.getByLabel(spec.label, { exact: true }).inputValue()).toBe(String(changed[key]));
    await expectResults(page, changed);
  }
  expect(await page.locator('output[for=target]').textContent()).toBe('74%');
  expect(await page.locator('#charts').innerHTML()).not.toBe(charts);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expectResults(page, given);
  expect(await page.locator('#charts').innerHTML()).toBe(charts);
  expect(faults).toEqual([]);
});

browserTest('the minimum stops at the maximum', async () => {
  const { page } = await open([]);
  await page.getByLabel('Minimum replicas').press('End');
  expect(await page.getByLabel('Minimum replicas').inputValue()).toBe('40');
  await expectResults(page, { minReplicas: 40 });
});

browserTest('on a phone nothing overflows, and a whole chart stays in view beside the sliders', async () => {
  const { page } = await open(['--work', 'queue', '--spike', '10', '--backlog-limit', '200000'], phone);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  const chart = await page.locator('figure').first().boundingBox();
  const slider = await page.getByLabel('CPU target').boundingBox();
  expect(chart.y + chart.height).toBeLessThan(slider.y);
  expect(slider.y + slider.height).toBeLessThan(phone.viewport.height);
});

browserTest('it follows a dark scheme', async () => {
  const { page } = await open([]);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).toBe('rgb(13, 17, 23)');
});
