import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { openEditor } from '../../../runner/support/editor.ts';
import { openShell } from '../../../runner/support/shell.ts';
import { bundle } from '../../helpers/bundle.ts';
import { Tmux } from '../../helpers/tmux.ts';

const home = mkdtempSync(join(tmpdir(), 'scalelab-rc-'));
const write = (name: string, text: string) => {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), text, { mode: 0o755 });
};
const installed = (shell: string) => !execaSync('sh', ['-c', `command -v ${shell}`], { reject: false }).failed;
const tmux = new Tmux();
let program: string;

beforeAll(async () => {
  write('ours/kubectl', '#!/bin/sh\necho "our kubectl, $KUBECONFIG, $GREETING"');
  write('theirs/kubectl', '#!/bin/sh\necho their kubectl');
  const rc = `export KUBECONFIG=theirs GREETING=hello PATH="${home}/theirs:$PATH"\nalias kubectl='echo alias'\necho rc ran\n`;
  write('.bashrc', rc);
  write('.zshenv', 'ZDOTDIR=$HOME/zsh');
  write('zsh/.zshrc', rc);
  write('.config/fish/config.fish', rc);
  program = await bundle(
    `import { openShell } from './runner/support/shell.ts';
     const env = { KUBECONFIG: "it's $ours", PATH: process.env.HOME + '/ours:' + process.env.PATH };
     console.log('ended with', await openShell({ cwd: process.env.HOME, env }));`,
    home,
  );
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await tmux.stop();
});
afterAll(() => rmSync(home, { recursive: true }));

for (const shell of ['bash', 'zsh', 'fish']) {
  test.runIf(installed(shell))(`in ${shell}, the rc files run and our values win`, async () => {
    await tmux.start([process.execPath, program], { HOME: home, SHELL: shell, ZDOTDIR: '', XDG_CONFIG_HOME: '' });
    await tmux.waitFor('rc ran');
    await tmux.keys('kubectl', 'Enter');
    await tmux.waitFor("our kubectl, it's $ours, hello");
    await tmux.keys('exit 7', 'Enter');
    await tmux.waitFor('ended with 7');
  });
}

test('a missing shell or editor is named, with the remedy', async () => {
  vi.stubEnv('SHELL', join(home, 'no-shell'));
  await expect(openShell({ cwd: home, env: {} })).rejects.toThrow(/Cannot start .*no-shell.*Set SHELL/);
  vi.stubEnv('VISUAL', 'exec 2>/dev/null; no-editor');
  await expect(openEditor({ cwd: home, env: {} }, 'a')).rejects.toThrow(/Cannot find .*no-editor.*Set VISUAL/);
});

test("the editor may hold arguments, and the file's name stays one word", async () => {
  write('edit', '#!/bin/sh\necho "$1 $KUBECONFIG" > "$2"');
  vi.stubEnv('VISUAL', '');
  vi.stubEnv('EDITOR', './edit --wait');
  await openEditor({ cwd: home, env: { KUBECONFIG: 'ours' } }, 'a $b.yaml');
  expect(readFileSync(join(home, 'a $b.yaml'), 'utf8')).toBe('--wait ours\n');
});
