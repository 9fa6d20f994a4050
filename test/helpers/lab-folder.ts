import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchDir } from './cli.ts';

/** Three lines, so a lab's own keys start on line 4. */
export const head = 'format: 1\ntitle: A lab\ngoal: Learn.\n';

export function labFolder(files: Record<string, string | Buffer>, dir = join(scratchDir(), 'mine')) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}
