// What npm runs before it packs, or installs from git: a build with no stale files in it, and the API's types.
import { rmSync } from 'node:fs';
import { execa } from 'execa';

rmSync('dist', { recursive: true, force: true });
await import('./build.js');
await execa('tsc', ['--project', 'tsconfig.types.json'], { preferLocal: true, stdio: 'inherit' });
