// A slice of `scalelab test --wrong`, which plays every answer of every lab.
import { expect, test } from 'vitest';
import { newUser } from '../helpers/cli.ts';

test('lab 05 rejects scaling up by hand, on the real controller', async () => {
  const { stdout, stderr, exitCode } = await newUser().run(['test', '05', '--match', 'scaling by hand', '--json']);
  expect(exitCode, stderr).toBe(0);
  const { results } = JSON.parse(stdout);
  expect(results).toMatchObject(Array(2).fill({ kind: 'wrong', lab: '05-scale-it', backend: 'embedded' }));
  for (const { name, steps } of results) {
    const faked = steps.find(({ id }) => name.startsWith(`${id}:`));
    expect(faked, name).toMatchObject({ status: 'failed', reason: 'by-hand' });
    expect(faked.message, name).toMatch(/^Expected: .+\. Seen: .+\. Next: .+\.$/);
  }
}, 300_000);
