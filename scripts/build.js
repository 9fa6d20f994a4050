// Bundles the programs into dist/: one file loads several times faster than the modules it is made of.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  minifySyntax: true,
  minifyWhitespace: true,
  write: false,
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  external: ['react-devtools-core'],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
  },
};

const builds = await Promise.all([
  build({
    ...common,
    splitting: true,
    entryPoints: {
      scalelab: 'runner/cli/main.ts',
      'embedded-host': 'runner/clusters/embedded/host.ts',
      api: 'runner/api/index.ts',
    },
  }),
  // The workload is one file, because it is copied into an image on its own.
  build({ ...common, entryPoints: { workload: 'workload/main.ts' }, outExtension: { '.js': '.mjs' } }),
  // The simulator's page carries this script inside it.
  build({
    ...common,
    entryPoints: { 'sim-page': 'runner/sim/page/main.ts' },
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
    minify: true,
    banner: {},
  }),
]);

// A running scalelab may load a file at any moment, so each is replaced whole and entry points come last.
mkdirSync(dist, { recursive: true });
const isEntry = (file) => Number(!/-[A-Z0-9]{8}\.js$/.test(file.path));
for (const file of builds.flatMap((result) => result.outputFiles).sort((a, b) => isEntry(a) - isEntry(b))) {
  const draft = `${file.path}.${process.pid}`;
  writeFileSync(draft, file.contents, { mode: 0o755 });
  renameSync(draft, file.path);
}
