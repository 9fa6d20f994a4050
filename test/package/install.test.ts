import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { devDependencies } from '../../package.json';
import { packagePath } from '../../runner/support/paths.ts';
import { scratchDir } from '../helpers/cli.ts';
import { fixture, writeLab } from '../helpers/recordings.ts';

// These install the last commit, with its dependencies from the registry, so they run only on request.
const installTest = test.runIf(process.env.SCALELAB_TEST_PACKAGE);
const timeout = 900_000;

async function projectWith(...packages: string[]) {
  const dir = join(scratchDir(), 'project');
  mkdirSync(dir);
  writeFileSync(join(dir, 'package.json'), '{ "type": "module", "private": true }');
  const run = execa({ cwd: dir, preferLocal: true, env: { SCALELAB_HOME: join(dir, 'home'), NO_COLOR: '1' } });
  await run`npm install --no-audit --loglevel=error ${packages}`;
  expect((await run`scalelab grade ${fixture}`).stdout).toContain('9 of 9 steps passed');
  return { dir, run };
}

const suite = `import { loadProofs } from 'scalelab';
import { test } from 'vitest';

for (const proof of await loadProofs('labs')) {
  test(proof.name, { timeout: 900_000 }, ({ signal }) => proof.run(signal));
}
// @ts-expect-error The types are real ones.
export const misuse = () => loadProofs('labs', { backend: 'minikube' });
`;

installTest('it installs from a git ref, with its types', { timeout }, async () => {
  const { stdout: commit } = await execa({ cwd: packagePath() })`git rev-parse HEAD`;
  const { dir } = await projectWith(`git+${pathToFileURL(packagePath())}#${commit}`);
  expect(readdirSync(join(dir, 'node_modules/scalelab/dist/types/runner/api'))).toContain('index.d.ts');
});

installTest("from a tarball, it proves labs in an author's own typed vitest suite", { timeout }, async () => {
  const clone = scratchDir();
  await execa`git clone --quiet ${packagePath()} ${clone}`;
  await execa({ cwd: clone })`npm ci --ignore-scripts --no-audit`;
  await execa({ cwd: clone })`npm pack`;
  const tarballs = readdirSync(clone).filter((name) => name.endsWith('.tgz'));
  const tools = ['vitest', 'typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
  const { dir, run } = await projectWith(...tarballs.map((name) => join(clone, name)), ...tools);
  writeLab(join(dir, 'labs/node'), [{ id: 'node', look: ['kubectl get nodes'], check: { nodeReady: true } }]);
  writeLab(join(dir, 'labs/reading'), [{ id: 'one', wrong: [{ why: 'a right answer', answer: 'read' }] }]);
  writeFileSync(join(dir, 'labs.test.ts'), suite);

  await run`tsc --noEmit --strict --skipLibCheck --module nodenext labs.test.ts`;
  const { stdout } = await run({ reject: false })`vitest run --reporter=json`;
  expect(JSON.parse(stdout).testResults[0].assertionResults).toMatchObject([
    { title: 'node passes the solution', status: 'passed' },
    { title: 'reading passes the solution', status: 'passed' },
    { status: 'failed', failureMessages: [expect.stringMatching(/accepted this wrong answer.*failures/s)] },
  ]);
});
