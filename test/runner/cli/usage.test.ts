import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../../helpers/cli.ts';

test.each([
  [['run', '99'], /no lab "99".*05-scale-it/],
  [['tset'], /unknown command 'tset'.*Did you mean test/s],
  [['list', '--jsno'], /unknown option '--jsno'/],
  [['up', '--backend', 'minikube'], /Choose one of kind, embedded/],
  [['test', '--timeout', 'soon'], /such as 90, 90s or 5m/],
  [['test', '--namespace', 'My Lab'], /lower-case letters/],
  [['try', '05', 'absent.sh'], /absent\.sh: there is no such file/],
  [['try', '05', 'ok.sh', '--from', 'scale-up'], /no step "scale-up".*scaled-up/],
  [['load', '99999', '--url', 'http://hello'], /from 1 to 3600/],
])('%j is bad usage', async (args, message) => {
  const user = newUser();
  user.write('ok.sh', 'true');
  const { exitCode, stdout, stderr } = await user.run(args);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(existsSync(user.home)).toBe(false);
});

test('with --json an error is one JSON document too', async () => {
  expect(await newUser().json('reset', 'nothing')).toEqual({ error: expect.stringMatching(/no lab/), exitCode: 2 });
});

test("a missing Docker is the environment's fault, and leaves no cluster behind", async () => {
  const user = newUser();
  const { exitCode, stderr } = await user.run(['up', '--backend', 'kind'], { env: { PATH: user.dir } });
  expect(exitCode).toBe(3);
  expect(stderr).toMatch(/Docker.*--backend embedded/is);
  expect(await user.json('down')).toEqual({ removed: null });
});

test('env without a cluster prints nothing to evaluate', async () => {
  expect(await newUser().run(['env'])).toMatchObject({ exitCode: 3, stdout: '' });
});

test('a new user sees the course and no XP, also with no command and no terminal', async () => {
  const user = newUser();
  expect(await user.json('list')).toContainEqual(
    expect.objectContaining({ id: '05-scale-it', title: 'Scale it', xp: 200 }),
  );
  expect(await user.json('progress')).toMatchObject({ xp: 0, rank: 'Explorer', labs: [] });
  expect(await user.run([])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('05-scale-it') });
});
