import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { afterAll, bench, describe } from 'vitest';
import { packagePath } from '../runner/support/paths.ts';

const scratch = mkdtempSync(join(tmpdir(), 'scalelab-bench-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function copiesOfLab05(count: number): string {
  const course = join(scratch, `${count}`);
  for (let n = 1; n <= count; n += 1)
    cpSync(packagePath('labs', '05-scale-it'), join(course, `${n}`), { recursive: true });
  return course;
}

function wholeProcess(name: string, args: string[]): void {
  const run = (): void => void execaSync(process.execPath, args, { env: { SCALELAB_HOME: scratch } });
  bench(name, run, { iterations: 7, time: 0, warmupIterations: 1, warmupTime: 0 });
}

describe('whole processes', () => {
  const program = packagePath('dist', 'scalelab.js');
  wholeProcess('node -e 0', ['-e', '0']);
  for (const command of ['list', 'lint']) wholeProcess(`${command}, the course`, [program, command]);
  for (const count of [12, 200]) {
    const course = copiesOfLab05(count);
    for (const command of ['list', 'lint']) wholeProcess(`${command}, ${count} labs`, [program, command, course]);
  }
});
