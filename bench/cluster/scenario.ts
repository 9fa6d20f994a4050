import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { homeEnv } from '../../runner/clusters/home-env.ts';
import { packagePath } from '../../runner/support/paths.ts';

/** What one run measured. A figure may have several samples, or none on a system that cannot tell it. */
export type Samples = Partial<Record<'seconds' | 'firstReading' | 'mebibytes' | 'verdictMs' | 'cpuPercent', number[]>>;

/** `home` is an empty scalelab home. */
export type Scenario = (home: string, signal: AbortSignal) => Promise<Samples>;

export const program = packagePath('dist', 'scalelab.js');

export function scalelab(home: string, args: string[], cancelSignal?: AbortSignal): ResultPromise<{ stdin: 'ignore' }> {
  const options = { stdin: 'ignore' as const, env: homeEnv(home), cancelSignal };
  return execa(process.execPath, [program, ...args], options);
}

export function stopwatch(): () => number {
  const start = performance.now();
  return () => (performance.now() - start) / 1000;
}

/** The home and its cluster go afterwards, unless a failed proof has left its evidence there. */
export async function inNewHome<T>(work: (home: string) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'scalelab-bench-'));
  try {
    return await work(home);
  } finally {
    await scalelab(home, ['down']);
    if (!existsSync(join(home, 'failures'))) await rm(home, { recursive: true });
  }
}
