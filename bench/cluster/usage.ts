import { readFile } from 'node:fs/promises';
import { execa } from 'execa';

/** The figures of this machine's own processes come from /proc. */
export const hasProc = process.platform === 'linux';

/** Proportional set size counts a page once, however many processes share it. */
const mebibytesIn = (rollups: string): number =>
  [...rollups.matchAll(/^Pss: +(\d+)/gm)].reduce((sum, [, kibibytes]) => sum + Number(kibibytes), 0) / 1024;

export async function memoryOfContainer(name: string): Promise<number> {
  // A process can end between the listing and the reading.
  const { stdout } = await execa('docker', ['exec', name, 'sh', '-c', 'cat /proc/[0-9]*/smaps_rollup; true']);
  return mebibytesIn(stdout);
}

/** A process and all its descendants. */
export async function memoryOfTree(root: number): Promise<number> {
  const { stdout } = await execa('ps', ['-A', '-o', 'pid=,ppid=']);
  const processes = stdout.split('\n').map((line) => line.trim().split(/ +/).map(Number));
  const tree = new Set<number | undefined>([root]);
  for (const member of tree) for (const [pid, parent] of processes) if (parent === member) tree.add(pid);
  const rollups = [...tree].map((pid) => readFile(`/proc/${pid}/smaps_rollup`, 'utf8').catch(() => ''));
  return mebibytesIn((await Promise.all(rollups)).join(''));
}

/** The highest of the readings that are taken while `work` goes on. */
export async function peakDuring(
  work: Promise<unknown>,
  read: () => Promise<number>,
  everyMs: number,
): Promise<number> {
  const readings: Promise<number>[] = [];
  const timer = setInterval(() => {
    const reading = read();
    // A failure is reported below, once the work has ended.
    reading.catch(() => {});
    readings.push(reading);
  }, everyMs);
  await work.finally(() => clearInterval(timer));
  return Math.max(...(await Promise.all(readings)));
}

const ticksPerSecond = 100;

export async function cpuSecondsOf(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 13);
  return (Number(user) + Number(system)) / ticksPerSecond;
}
