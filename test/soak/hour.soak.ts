import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { newUser, program } from '../helpers/cli.ts';
import { Tmux } from '../helpers/tmux.ts';

const minutes = 60;

test('an hour in the TUI under load keeps memory flat', { timeout: (minutes + 20) * 60_000 }, async () => {
  const user = newUser();
  const tmux = new Tmux();
  onTestFinished(() => tmux.stop());
  const args = ['run', '05', '--backend', 'embedded', '--pace', 'fast'];
  await tmux.start([process.execPath, program, ...args], { SCALELAB_HOME: user.home });
  await tmux.waitFor('✓ cluster', 120_000);
  const type = execa({ shell: true, env: await user.json('env'), cwd: `${user.home}/labs/05-scale-it` });
  await type('kubectl apply -f metrics-server.yaml -f app.yaml -f hpa.yaml && kubectl rollout status deployment hello');
  const { stdout: children } = await execa('ps', ['-o', 'pid=', '--ppid', await tmux.format('#{pane_pid}')]);

  const mebibytes = [];
  for (let minute = 0; minute < minutes; minute += 1) {
    // Too weak to reach the maximum, so the lab stays open while pods come and go.
    if (minute % 3 === 0) await type('./load.sh 100 --rate 5');
    await sleep(60_000);
    mebibytes.push(Math.round(Number((await execa('ps', ['-o', 'rss=', '-p', children.trim()])).stdout) / 1024));
  }
  console.log(`Resident MiB, each minute: ${mebibytes.join(' ')}`);
  await tmux.waitFor(/embedded cluster.*q quit/s);
  const [early, late] = [mebibytes.slice(10, 25), mebibytes.slice(-15)].map((span) => Math.min(...span));
  expect(late).toBeLessThan(1.15 * early);
});
