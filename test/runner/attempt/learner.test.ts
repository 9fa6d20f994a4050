import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newUser } from '../../helpers/cli.ts';

test('without a terminal: commands from a second shell count, a quit resumes, and XP is earned once', async () => {
  const user = newUser();
  const workDir = join(user.home, 'labs/05-scale-it');
  /** Runs the lab until it prints `until`, and calls `act` at `cue`. */
  async function sit(cue: string, act: () => Promise<unknown>, until = cue) {
    const running = user.run(['run', '05', '--backend', 'embedded', '--pace', 'fast']);
    for await (const line of running) {
      if (line.includes(cue)) await act();
      if (line.includes(until)) running.kill('SIGINT');
    }
    return running;
  }
  const secondShell = async (command: string) => {
    const { stdout: exports } = await user.run(['env']);
    return execa('sh', ['-c', `${exports}\n${command}`], { cwd: workDir });
  };
  const apply = () => secondShell('kubectl apply -f metrics-server.yaml -f app.yaml');

  const first = await sit('Run:  kubectl apply -f metrics-server.yaml', apply, '== The HPA ==');
  expect(first.exitCode).toBe(1);
  expect(first.stdout).toContain('You have 20 XP');
  expect(first.stdout).toContain('cluster stays until');
  const [{ recording }] = (await user.json('progress')).labs[0].attempts;

  appendFileSync(recording, '{"t":99999,"type":"ti');
  const second = await sit('== The HPA ==', async () => {});
  expect(second.stdout).toContain('Resumed');
  expect(second.stdout).not.toContain('== Metrics ==');
  const entries = readFileSync(recording, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries.filter(({ type }) => type === 'gap')).toMatchObject([{ reason: 'scalelab was closed' }]);

  expect((await user.run(['up', '--pace', 'real'])).exitCode).toBe(2);
  appendFileSync(join(workDir, 'app.yaml'), 'spoilt: [');
  expect((await user.run(['reset', '05'])).exitCode).toBe(0);
  await sit('== The app ==', apply, '== The HPA ==');
  expect(await user.json('progress')).toMatchObject({ xp: 20, labs: [{ attempts: [{ recording }, {}] }] });
  expect(await user.json('down')).toEqual({ removed: 'embedded' });
}, 180_000);
