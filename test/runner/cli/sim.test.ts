import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { defaultSettings } from '../../../graders/sim/settings.ts';
import { simulate } from '../../../graders/sim/simulate.ts';
import { packagePath } from '../../../runner/support/paths.ts';
import { newUser, program } from '../../helpers/cli.ts';
import { Tmux } from '../../helpers/tmux.ts';

test("the manual's example is what the command prints", async () => {
  const manual = readFileSync(packagePath('docs', 'simulator.md'), 'utf8');
  const [, command, output] = /\$ scalelab (sim .*) \| cat\n([^`]+)\n```/.exec(manual);
  expect(await newUser().run(command.split(' '))).toMatchObject({ exitCode: 0, stdout: output });
});

test('--json gives the settings, the results and a moment for each sync', async () => {
  const document = await newUser().json('sim', '--min-replicas', '6', '--signal', 'QUEUE');
  const settings = { ...defaultSettings, minReplicas: 6, signal: 'queue' };
  expect(document).toMatchObject({ settings, results: simulate(settings).results });
  expect(document.series).toHaveLength(160);
});

test.each([
  [['--target', '0'], '--target cannot be "0". Give a whole number from 5 to 100, such as 80.'],
  [['--min-replicas', '45'], '--min-replicas (45) is above --max-replicas (40). Lower'],
  [['-o', '.'], 'Cannot write "."'],
])('%j is bad usage', async (words, message) => {
  const result = await newUser().run(['sim', ...words]);
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('in a terminal, keys tune it, it follows a resize, and quitting leaves the results', async () => {
  const tmux = new Tmux();
  onTestFinished(() => tmux.stop());
  await tmux.start([process.execPath, program, 'sim', '--startup', '30'], { NO_COLOR: '1', FORCE_COLOR: '1' });
  expect(await tmux.waitFor('q quit')).toMatch(/over capacity.*Ready pods.*Dropped requests +[1-9]/s);
  expect(await tmux.screen('-e')).not.toContain('\u001B[');
  await tmux.keys('Down', 'Right', 'Right');
  await tmux.waitFor(/▸ Minimum replicas +4/);
  await tmux.keys('r', 'Up', ...Array(6).fill('Left'));
  await tmux.waitFor(/▸ CPU target +50%.*Dropped requests +0/s);
  await tmux.resize(60, 18);
  await tmux.keys('End');
  await tmux.waitFor(/▸ Spike.*40 min\n.*q quit/s);
  await tmux.resize(100, 24);
  await tmux.keys('q');
  expect(await tmux.waitFor('exit=0')).toMatch(/Settings: --target 50 --startup 30\nDropped requests +0/);
  expect(await tmux.format('#{alternate_on} #{cursor_flag}')).toBe('0 1');
});
