import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newUser, program } from '../../helpers/cli.ts';
import { labFolder } from '../../helpers/lab-folder.ts';
import { Tmux } from '../../helpers/tmux.ts';

test('a folder of labs asks for trust, and a mistake in one lab stops only that lab', async () => {
  const user = newUser();
  const lab = (title: string, step: string) => ({
    'lab.yaml': `format: 1\ntitle: ${title}\ngoal: Read {{pages}} page.\nvalues: { pages: 1 }\nsteps: [${step}]\n`,
    'page.md': 'The only page.',
  });
  labFolder(lab('Sound', '{ id: page }'), join(user.dir, 'course', 'a'));
  labFolder(lab('Mistyped', '{ id: page, solutoin: x }'), join(user.dir, 'course', 'b'));
  const tmux = new Tmux();
  onTestFinished(() => tmux.stop());
  await tmux.start([process.execPath, program, 'run', join(user.dir, 'course')], { SCALELAB_HOME: user.home });
  await tmux.waitFor('Go on? [y/N]');
  await tmux.keys('y', 'Enter');
  expect(await tmux.waitFor('Read 1 page.')).toMatch(/Sound[\s\S]*Mistyped/);
  await tmux.keys('Enter');
  await tmux.waitFor('The only page.');
  await tmux.keys('m');
  await tmux.waitFor('Mistyped');
  await tmux.keys('Down');
  await tmux.waitFor(/▸.*Mistyped/);
  await tmux.keys('Enter');
  expect(await tmux.waitFor('exit=2')).toContain('did you mean solution?');
});
