import { join } from 'node:path';
import { build } from 'esbuild';
import { packagePath } from '../../runner/support/paths.ts';

/** Turns TypeScript, whose imports start at the project's root, into a program in `dir` that Node can run. */
export async function bundle(contents: string, dir: string) {
  const outfile = join(dir, 'program.mjs');
  await build({
    stdin: { contents, resolveDir: packagePath(), loader: 'ts' },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
    alias: { 'react-devtools-core': 'node:util' },
    banner: { js: "import{createRequire as __from}from'node:module';const require=__from(import.meta.url);" },
  });
  return outfile;
}
