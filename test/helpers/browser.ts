import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, onTestFinished, test } from 'vitest';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((dir) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(dir, name)))
  .find(existsSync);
if (!executablePath) process.stderr.write('SKIPPED: the tests of HTML pages need chromium on PATH.\n');

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export const browserTest = test.skipIf(!executablePath);
export const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** Opens a file offline until the test ends. `faults` gathers errors, dialogs and requests for anything else. */
export async function openPage(file: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const url = pathToFileURL(file).href;
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url() !== url && faults.push(`request for ${request.url()}`));
  page.on('dialog', (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(url);
  return { page, faults };
}
