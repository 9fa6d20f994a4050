import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../../runner/support/atomic-write.ts';
import { bundle } from '../../helpers/bundle.ts';
import { scratchDir } from '../../helpers/cli.ts';

test('a signal that is caught in mid-write does not stop the write', async () => {
  const dir = scratchDir();
  const program = await bundle(
    `import { writeAtomically } from './runner/support/atomic-write.ts';
     process.on('SIGINT', () => {});
     await writeAtomically(process.argv[2], 'new', { tmpCreated: () => process.kill(process.pid, 'SIGINT') });`,
    dir,
  );
  await execa(process.execPath, [program, join(dir, 'file')]);
  expect(readFileSync(join(dir, 'file'), 'utf8')).toBe('new');
});

test('a write that fails leaves the old file, and no draft', async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, 'file'), 'old');
  const tmpCreated = () => {
    throw new Error('no more');
  };
  await expect(writeAtomically(join(dir, 'file'), 'new', { tmpCreated })).rejects.toThrow('no more');
  expect(readdirSync(dir)).toEqual(['file']);
  expect(readFileSync(join(dir, 'file'), 'utf8')).toBe('old');
});
