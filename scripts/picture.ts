// Plays lab 05 in a real terminal, and saves the screen at its peak as docs/tui.png. Needs tmux and chromium.
import { setTimeout as sleep } from 'node:timers/promises';
import { AnsiUp } from 'ansi_up';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { kubectlIn, reachFirstReading } from '../bench/cluster/cycle.ts';
import { upWithLab } from '../bench/cluster/ours.ts';
import { inNewHome, program, scalelab } from '../bench/cluster/scenario.ts';
import { Terminal } from '../bench/cluster/terminal.ts';
import { interruptSignal } from '../runner/cli/interrupt.ts';
import { homeEnv } from '../runner/clusters/home-env.ts';
import { packagePath } from '../runner/support/paths.ts';

const signal = interruptSignal();

async function screenInWindow(home: string): Promise<string> {
  const kubectl = kubectlIn(await upWithLab(home, signal), homeEnv(home), signal);
  const terminal = new Terminal(home, [process.execPath, program, 'run', '05'], signal);
  try {
    await terminal.shows('✓ cluster');
    await reachFirstReading(kubectl);
    await sleep(15_000);
    await scalelab(home, ['load', '--url=http://hello', '45'], signal);
    await terminal.shows('s left of');
    for (let step = 0; step < 7; step += 1) await terminal.tmux('send-keys', 'Right');
    await sleep(12_000);
    return await terminal.tmux('capture-pane', '-p', '-e');
  } finally {
    await terminal.close();
  }
}

const screen = await inNewHome(screenInWindow);
const browser = await chromium.launch({ executablePath: (await execa('which', ['chromium'])).stdout });
const page = await browser.newPage({ offline: true, deviceScaleFactor: 1.5 });
const style = 'display:inline-block;padding:16px;background:#16181d;color:#ddd;font:14px/16px DejaVu Sans Mono';
await page.setContent(`<pre style="${style}">${new AnsiUp().ansi_to_html(screen)}</pre>`);
await page.locator('pre').screenshot({ path: packagePath('docs', 'tui.png') });
await browser.close();
