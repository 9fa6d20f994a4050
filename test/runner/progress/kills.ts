import { once } from 'node:events';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, vi } from 'vitest';
import { readProgress } from '../../../runner/progress/store.ts';
import { earnedXp } from '../../../runner/progress/xp.ts';
import { bundle } from '../../helpers/bundle.ts';

/** Passes a lab's steps from `first` on, and prints each number once it is saved. Like a resumed lab, it claims old steps again. */
export const buildEarner = (dir: string) =>
  bundle(
    `import { writeSync } from 'node:fs';
     import { updateProgress } from './runner/progress/store.ts';
     import { award } from './runner/progress/xp.ts';
     const [key, first] = process.argv.slice(2);
     for (let step = Number(first); ; step += 1) {
       const passed = [step - 1, step].filter(Boolean).map(String);
       const steps = [...passed, 'last'].map((id) => ({ id, xp: 10 }));
       await updateProgress((progress) => award(progress, { key, steps }, passed));
       writeSync(1, step + '\\n');
     }`,
    dir,
  );

export function progressIn(home: string) {
  vi.stubEnv('SCALELAB_HOME', home);
  return readProgress();
}

/** Moves the time of a lock, if there is one, as waiting or setting the clock would. */
export function redate(lock: string, bySeconds: number) {
  const time = Date.now() / 1000 + bySeconds;
  if (existsSync(lock)) utimesSync(lock, time, time);
}

/** Kills an earner after each delay, counted from its first save, and checks its XP. Resolves to the locks that it left. */
export async function killRepeatedly(earner: string, home: string, key: string, delays: number[], hurry = false) {
  const lock = join(home, 'progress.json.lock');
  let [saved, locksLeft] = [0, 0];
  for (const delay of delays) {
    const child = execa(process.execPath, [earner, key, `${saved + 1}`], {
      env: { SCALELAB_HOME: home },
      reject: false,
    });
    await Promise.race([once(child.stdout, 'data'), child]);
    await sleep(delay);
    child.kill('SIGKILL');
    const { stdout, stderr, signal } = await child;
    expect({ signal, stderr }).toEqual({ signal: 'SIGKILL', stderr: '' });
    saved = Number(stdout.split('\n').at(-1));
    // The kill may have come between a save and its line.
    expect([10 * saved, 10 * saved + 10]).toContain(earnedXp(progressIn(home), key));
    locksLeft += Number(existsSync(lock));
    if (hurry) redate(lock, -60);
  }
  return { saved, locksLeft };
}
