import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../runner/support/paths.ts';

export const program = packagePath('dist', 'scalelab.js');

/** A folder for one test, with a space and an accent in its name as users' folders have. */
export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), 'scalelab é-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** The built program with a home of its own, whose cluster goes when the test ends. */
export function newUser(env: Record<string, string> = {}) {
  const dir = scratchDir();
  const home = join(dir, 'home');
  const run = (args: string[], options: Options = {}) =>
    execa(process.execPath, [program, ...args], {
      cwd: dir,
      reject: false,
      stdin: 'ignore',
      ...options,
      env: { SCALELAB_HOME: home, ...env, ...options.env },
    });
  onTestFinished(async () => void (await run(['down'])));
  const write = (name: string, content: string | Buffer) => {
    writeFileSync(join(dir, name), content);
    return join(dir, name);
  };
  const json = async (...args: string[]) => JSON.parse(String((await run([...args, '--json'])).stdout));
  return { dir, home, run, write, json };
}
