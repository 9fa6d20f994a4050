// Each of these makes one run, and gives its wall-clock and CPU time in milliseconds.
import { execa } from 'execa';
import { quote } from 'shell-quote';

/** Bash prints its children's user and system time last. Node cannot tell them. */
const timed = (args) => `${quote([process.execPath, ...args])}; status=$?; times; exit $status`;

function cpuIn(output) {
  const [user, system] = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return [user, system].reduce((sum, [, minutes, seconds]) => sum + 60_000 * minutes + 1000 * seconds, 0);
}

export async function inProcess(work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { wall: performance.now() - start, cpu: (user + system) / 1000 };
}

/** A run that fails, or does not print `expected`, is no measurement. */
export async function wholeProcess(args, expected) {
  const { stdout, durationMs } = await execa('bash', ['-c', timed(args)], { stdin: 'ignore' });
  if (!stdout.includes(expected)) throw new Error(`${args.join(' ')} did not print "${expected}":\n${stdout}`);
  return { wall: durationMs, cpu: cpuIn(stdout) };
}

/** Until `expected` is on a real terminal, which util-linux's script supplies. The CPU time includes quitting. */
export async function firstFrame(args, expected) {
  const start = performance.now();
  const command = `stty cols 100 rows 30; ${timed(args)}`;
  const env = { SHELL: 'bash', TERM: 'xterm-256color' };
  const terminal = execa('script', ['-qefc', command, '/dev/null'], { env, timeout: 120_000 });
  let [screen, wall, quitting] = [''];
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
    if (wall || !screen.includes(expected)) return;
    wall = performance.now() - start;
    // The first frame can come before keys are listened for.
    quitting = setInterval(() => terminal.stdin.write('q'), 50);
  });
  const { stdout } = await terminal.finally(() => clearInterval(quitting));
  if (!wall) throw new Error(`${args.join(' ')} did not show "${expected}":\n${stdout}`);
  return { wall, cpu: cpuIn(stdout) };
}
