import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { packagePath } from '../../../runner/support/paths.ts';
import { Tmux } from '../../helpers/tmux.ts';

const env = { SCALELAB_HOME: mkdtempSync(join(tmpdir(), 'scalelab-walk-')), NO_COLOR: '1' };
const program = packagePath('dist', 'scalelab.js');
const tmux = new Tmux();
const installMs = 240_000;

afterAll(async () => {
  await tmux.stop();
  await execa(process.execPath, [program, 'down'], { env });
  rmSync(env.SCALELAB_HOME, { recursive: true });
});

async function openLab(verb: string) {
  await tmux.start([process.execPath, program, '--backend', 'embedded', '--pace', 'fast'], env);
  const menu = await tmux.waitFor(/Enter \w+ .*q quit/);
  // Other labs may come before it in the course.
  const rows = menu.split('\n');
  const distance = rows.findIndex((row) => row.includes('Scale it')) - rows.findIndex((row) => row.includes('▸'));
  for (let row = 0; row < distance; row++) await tmux.keys('Down');
  await tmux.waitFor(new RegExp(`▸ . 05  Scale it.*Enter ${verb}`, 's'));
  await tmux.keys('Enter');
}

/** Runs the step's command, and waits for its output and for the step to pass. */
async function solve(id: string, output: string | RegExp) {
  await tmux.waitFor(` ${id}]`);
  await tmux.keys('r');
  await tmux.waitFor(output);
  return tmux.waitFor(`[✓ ${id}]`, 90_000);
}

async function solveAndGoOn(id: string, output: RegExp) {
  await solve(id, output);
  await tmux.keys('Enter');
}

test('a learner walks lab 05 by keys, with a break and a resize on the way', { timeout: 420_000 }, async () => {
  await openLab('start');
  await tmux.waitFor(/embedded cluster.*\[✓ cluster\]/s, installMs);
  await solveAndGoOn('cluster', /Output.*done.*Ready/s);
  await solveAndGoOn('metrics', /done.*metrics-server created/s);
  await solveAndGoOn('app', /done.*service\/hello created/s);

  await tmux.keys('q');
  await tmux.waitFor('exit=1');
  await openLab('resume');
  await tmux.waitFor(/20 XP · Explorer.*✓ app {2}\[○ hpa\]/s);

  await solveAndGoOn('hpa', /done.*hello created/s);
  await solveAndGoOn('load', /Output ─+ done/);
  await solveAndGoOn('scaled-up', /running, x stops it.*hello-/s);
  await tmux.waitFor(/\[✓ bounded\].*target 50%.*desired 4 · max 4/s, 60_000);
  await tmux.keys('Enter');
  await tmux.waitFor('[○ scaled-down]');
  await tmux.keys('r');
  await tmux.waitFor(/window .* s left of 30/, 30_000);

  await tmux.resize(140, 45);
  await tmux.waitFor('▸ ○ Scaled down');
  await tmux.resize(80, 24);
  const screen = await tmux.waitFor('[✓ scaled-down]', 90_000);
  expect(screen.match(/Scale it|q quit/g)).toEqual(['Scale it', 'q quit']);
  await tmux.keys('Enter');

  await solve('clean-up', /done.*deleted/s);
  await tmux.waitFor('go on to the recap');
  await tmux.keys('Enter');
  await tmux.waitFor(/Lab finished.*You have 200 XP in all/s);
  await tmux.keys('q');
  await tmux.waitFor('exit=0');
  const { labs } = JSON.parse(readFileSync(join(env.SCALELAB_HOME, 'progress.json'), 'utf8'));
  expect(Object.keys(labs['05-scale-it'].earned)).toHaveLength(9);
  expect(labs['05-scale-it'].attempts).toHaveLength(1);
});
