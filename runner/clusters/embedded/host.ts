// The process that is an embedded cluster. It runs in the cluster's folder, and leads a process group that holds
// the control plane and the pods.
import { execa } from 'execa';
import { messageOf } from '../../support/errors.ts';
import { boot } from './boot.ts';
import { keepHouse } from './housekeeping.ts';
import type { Outcome, Plan } from './plan.ts';
import { killGroup, processTitle } from './processes.ts';

const plan = JSON.parse(process.argv[2] ?? '') as Plan;
let outlivesStarter = false;

// Nothing needs a gentle end: etcd has logged every write that it acknowledged.
const end = (): void => killGroup(process.pid);
const tell = (outcome: Outcome, then: () => void): void => void process.send?.(outcome, undefined, {}, then);

process.umask(0o077);
process.on('exit', end);
process.on('disconnect', () => outlivesStarter || end());
if (!process.connected) end();
// However the host dies, this shell's input closes, and it takes the group along.
void execa('/bin/sh', ['-c', 'read line; kill -s KILL 0'], {
  argv0: processTitle(plan.id, 'watchdog'),
  stdio: ['pipe', 'ignore', 'ignore'],
  reject: false,
  cleanup: false,
});
keepHouse(plan, end);

try {
  const port = await boot(plan);
  outlivesStarter = !plan.disposable;
  tell({ port }, () => {});
} catch (error) {
  console.error(error);
  tell({ failure: messageOf(error) }, end);
}
