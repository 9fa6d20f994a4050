import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { bundle } from '../../helpers/bundle.ts';
import { Tmux } from '../../helpers/tmux.ts';

const home = mkdtempSync(join(tmpdir(), 'scalelab-terminal-'));
let log: string;
const events = () => readFileSync(log, 'utf8').trim().split('\n');
const signal = (name: string) => process.kill(Number(events()[0]), name);
const tmux = new Tmux();
let program: string;

beforeAll(async () => {
  program = await bundle("import './test/helpers/fake-course.ts'; import 'atomically';", home);
  writeFileSync(join(home, '.bashrc'), 'PS1="ready> "');
});
afterEach(() => tmux.stop());
afterAll(() => rmSync(home, { recursive: true }));

async function start(env = {}) {
  log = join(home, randomUUID());
  const variables = { HOME: home, SCALELAB_HOME: home, LOG: log, SHELL: 'bash', NO_COLOR: '', FORCE_COLOR: '1' };
  await tmux.start([process.execPath, program], { ...variables, ...env });
  return tmux.waitFor('q quit');
}

async function expectRestored(exitCode: number) {
  const screen = await tmux.waitFor(`exit=${exitCode}`);
  expect(screen).not.toContain('q quit');
  expect(await tmux.format('#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1');
  const { stdout } = await execa('sh', ['-c', 'stty -a < "$0"', await tmux.format('#{pane_tty}')]);
  expect(stdout).toMatch(/\sicanon.*\secho\s/s);
  return screen;
}

test.each(['q', 'C-c', 'SIGTERM', 'SIGHUP', 'SIGINT'])(
  '%s closes the attempt and restores the terminal',
  async (how) => {
    await start();
    expect(await tmux.format('#{alternate_on}')).toBe('1');
    await (how.startsWith('SIG') ? signal(how) : tmux.keys(how));
    await expectRestored(0);
    expect(events().slice(1)).toEqual(['closed', 'left embedded']);
  },
);

test('closing the window closes the attempt', async () => {
  await start();
  await tmux.stop();
  await vi.waitFor(() => expect(events()).toContain('closed'), 10_000);
});

test('going to the menu closes the attempt', async () => {
  await start();
  await tmux.keys('m');
  await tmux.waitFor('0 of 1 finished');
  expect(events().slice(1)).toEqual(['closed']);
  await tmux.keys('Enter');
  await tmux.waitFor('[○ app]');
});

test.each([
  ['broken', 3, 'reported: Error: The cluster is gone.', ['closed']],
  ['render', 1, 'reported: TypeError', ['closed']],
  ['uncaught', 1, 'SyntaxError', []],
])('a fault (%s) is readable on a restored terminal', async (FAULT, exitCode, message, after) => {
  await start({ FAULT });
  signal('SIGUSR1');
  await expectRestored(exitCode);
  expect(await tmux.screen('-S', '-100')).toContain(message);
  expect(events().slice(1)).toEqual(after);
});

test('resizing leaves no debris, also where CI is set', async () => {
  const first = await start({ CI: 'true' });
  await tmux.resize(140, 45);
  await tmux.waitFor('▸ ○ Title of app');
  await tmux.resize(40, 10);
  await tmux.waitFor(/^Terminal too small\.\nIt needs 60x18\.\nq quits\.\s*$/);
  await tmux.resize(80, 24);
  await vi.waitFor(async () => expect(await tmux.screen()).toBe(first), 10_000);
});

test('NO_COLOR leaves no styling at all', async () => {
  await start();
  expect(await tmux.screen('-e')).toContain('\u001B[32m');
  await start({ NO_COLOR: '1' });
  expect(await tmux.screen('-e')).not.toContain('\u001B');
});

test('the shell gets every key, Ctrl-C stays inside it, and a resize meanwhile is noticed', async () => {
  await start();
  await tmux.keys('s');
  await tmux.waitFor('ready>');
  await tmux.keys('echo "aimed at $KUBECONFIG"; sleep 30', 'Enter');
  await tmux.waitFor('aimed at the-lab');
  await tmux.keys('C-c');
  await tmux.waitFor(/\^C\nready>/);
  await tmux.resize(140, 45);
  await tmux.keys('exit', 'Enter');
  await tmux.waitFor('▸ ○ Title of app');
  await tmux.keys('Right');
  await tmux.waitFor('▸ ○ Title of hpa');
});

test('Ctrl-C in the editor ends only the editor', async () => {
  await start({ VISUAL: 'sh -c \'echo "editing $0"; sleep 30\'' });
  await tmux.keys('e');
  await tmux.waitFor('editing /hpa.yaml');
  await tmux.keys('C-c');
  await tmux.waitFor('q quit');
  await tmux.keys('Right');
  await tmux.waitFor('[○ hpa]');
});

test('SIGTERM hangs up an open shell', async () => {
  await start();
  await tmux.keys('s');
  await tmux.waitFor('ready>');
  signal('SIGTERM');
  await expectRestored(0);
  expect(events()).toContain('closed');
});
