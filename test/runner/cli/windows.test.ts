import { expect, test } from 'vitest';
import { snapshot } from '../../../bench/commands/snapshot.js';
import { findLab } from '../../../runner/course/course.ts';
import { newUser } from '../../helpers/cli.ts';
import { fixture } from '../../helpers/recordings.ts';

/** The built program as far as Windows can be faked: its name, no POSIX programs or user ids, and a call that it refuses. */
function onWindows() {
  const user = newUser();
  const stub = user.write(
    'windows.cjs',
    `const fs = require('node:fs');
     Object.defineProperty(process, 'platform', { value: 'win32' });
     process.getuid = process.getgid = process.geteuid = undefined;
     fs.ftruncateSync = ((real) => (fd, size) => {
       const flags = /flags:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/fdinfo/' + fd, 'utf8'))[1];
       if (parseInt(flags, 8) & fs.constants.O_APPEND) throw new Error('EPERM: operation not permitted, ftruncate');
       real(fd, size);
     })(fs.ftruncateSync);
     require('node:module').syncBuiltinESMExports();`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(stub)}`, PATH: '' };
  return { ...user, run: (args, input = '') => user.run(args, { env, input, stdin: 'pipe' }) };
}

test.runIf(process.platform === 'linux')('labs with no cluster, sim, explain -f and grade work', async () => {
  const { run, write } = onWindows();
  const answers = (lab) => findLab(lab).steps.map(({ solution }) => `${solution}\r\n`);
  const results = await Promise.all([
    ...['1', '2', '3', '4'].map((lab) => run(['run', lab], answers(lab).join(''))),
    run(['sim']),
    run(['explain', '-f', write('saved.json', JSON.stringify(snapshot(4)))]),
    run(['grade', fixture]),
  ]);
  for (const result of results) expect(result).toMatchObject({ exitCode: 0, stderr: '' });
});

test('whatever needs a cluster or a shell points to WSL2', async () => {
  const { run, write } = onWindows();
  const commands = [
    ['run', '5'],
    ['up', '--backend', 'kind'],
    ['try', '1', write('play.sh', 'true')],
  ];
  for (const result of await Promise.all(commands.map((command) => run(command)))) {
    expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('inside WSL2') });
  }
});
