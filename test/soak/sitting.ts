import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { readState } from '../../runner/clusters/embedded/state.ts';
import { homeEnv } from '../../runner/clusters/home-env.ts';
import { findLab } from '../../runner/course/course.ts';
import { regrade } from '../../runner/reports/regrade.ts';
import { newUser } from '../helpers/cli.ts';

/** A learner with lab 05 open in one terminal and a shell in another. `saboteur.cjs` is preloaded into the first. */
export async function sitDown() {
  const user = newUser();
  const lab = findLab('05');
  const ordersFile = join(user.dir, 'orders');
  let orders = { id: 0, clockMs: 0 };
  const order = (next) => {
    orders = { clockMs: orders.clockMs, ...next, id: orders.id + 1 };
    renameSync(user.write('orders.draft', JSON.stringify(orders)), ordersFile);
  };
  order({});
  const running = user.run(['run', '05', '--backend', 'embedded', '--pace', 'fast', '--json'], {
    env: { SABOTEUR_ORDERS: ordersFile, NODE_OPTIONS: `--require "${join(import.meta.dirname, 'saboteur.cjs')}"` },
  });
  const recordings = join(user.home, 'recordings');
  onTestFinished(async ({ task }) => {
    running.kill('SIGKILL');
    if (task.result?.state !== 'fail' || !existsSync(recordings)) return;
    const kept = mkdtempSync(join(tmpdir(), 'scalelab-evidence-'));
    for (const dir of [recordings, join(user.home, 'cluster/logs')]) cpSync(dir, kept, { recursive: true });
    console.log(`The recording and the logs are in ${kept}`);
  });

  /** Every verdict that has been on show, and the latest. */
  async function look() {
    const shown = [];
    const last = new Map();
    const path = join(recordings, readdirSync(recordings)[0]);
    const { story } = await regrade(
      path,
      () => lab,
      ({ grading }, { t }) => {
        for (const [id, { status, reason, seen }] of grading.verdicts) {
          if (last.get(id) !== `${status} ${reason}`) shown.push({ t, id, status, reason, seen });
          last.set(id, `${status} ${reason}`);
        }
      },
    );
    return { shown, grading: story.grading };
  }
  await vi.waitFor(look, { timeout: 120_000, interval: 500 });

  return {
    running,
    order,
    look,
    jumpClock: (ms) => order({ clockMs: orders.clockMs + ms }),
    host: () => readState(join(user.home, 'cluster')),
    /** As a person would, it types a command again while the cluster does not answer. */
    async type(command) {
      const options = { cwd: join(user.home, 'labs/05-scale-it'), env: homeEnv(user.home) };
      await vi.waitFor(() => execa('sh', ['-ec', command], options), { timeout: 120_000, interval: 500 });
    },
    async until(holds) {
      for (const giveUpAt = performance.now() + 150_000; performance.now() < giveUpAt; await sleep(700)) {
        const { grading } = await look();
        if (holds(grading)) return grading;
      }
      throw new Error(`Never came: ${holds}\n${JSON.stringify((await look()).shown.slice(-10), null, 1)}`);
    },
  };
}
