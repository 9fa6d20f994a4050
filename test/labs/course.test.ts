import { expect, test } from 'vitest';
import { newUser } from '../helpers/cli.ts';

test('lab 05 accepts its right answers and rejects its wrong ones, on the real controller', async () => {
  const { stdout, stderr, exitCode } = await newUser().run(['test', '05', '--wrong', '--json']);
  expect(exitCode, stderr).toBe(0);
  const { results } = JSON.parse(stdout);
  expect(results[0]).toMatchObject({ kind: 'solution', lab: '05-scale-it', backend: 'embedded', xp: 200 });
  expect(results[0].steps.map(({ id }) => id).join(' ')).toBe(
    'cluster metrics app hpa load scaled-up bounded scaled-down clean-up',
  );
  for (const { name, steps } of results.filter(({ kind }) => kind === 'wrong')) {
    const faked = steps.find(({ id }) => name.startsWith(`${id}:`));
    expect(faked.status, name).not.toBe('passed');
    expect(faked.message, name).toMatch(/^Expected: .+\. Seen: .+\. Next: .+\.$/);
  }
}, 600_000);
