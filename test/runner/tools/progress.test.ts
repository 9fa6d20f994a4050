import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fractionFetched } from '../../../runner/tools/progress.ts';

test('the fraction follows the bytes downloaded, then the bytes unpacked', () => {
  const dir = mkdtempSync(join(tmpdir(), 'scalelab-progress-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const after = (file: string, bytes: number) => {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), Buffer.alloc(bytes));
    return fractionFetched(dir, [
      { fn: 'a-1.conda', size: 300 },
      { fn: 'b-1.tar.bz2', size: 100 },
    ]);
  };
  expect(after('cache/index.json', 9000)).toBe(0);
  expect(after('channel/a-1.conda', 100)).toBeCloseTo(0.2);
  expect(after('channel/b-1.tar.bz2', 100)).toBeCloseTo(0.4);
  expect(after('channel/a-1.conda', 300)).toBeCloseTo(0.8);
  expect(after('channel/a-1/bin/a', 600)).toBeCloseTo(0.9);
  expect(after('channel/a-1/bin/a', 9000)).toBe(1);
});
