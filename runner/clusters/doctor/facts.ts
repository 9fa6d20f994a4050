import { existsSync } from 'node:fs';
import { access, constants, readFile, statfs } from 'node:fs/promises';
import { availableParallelism, freemem, release, totalmem } from 'node:os';
import { dirname } from 'node:path';
import { execa } from 'execa';
import { cacheDir, homeDir } from '../../support/paths.ts';
import { type BackendName, loadBackend } from '../backends.ts';

export interface Engine {
  name: 'Docker' | 'Podman';
  version: string;
  cgroupVersion?: string;
  rootless: boolean;
  /** Of the cgroup controllers that kind needs. */
  missingControllers: string[];
  /** On a desktop, this is its virtual machine's. */
  memoryBytes?: number;
}

export interface Folder {
  path: string;
  freeBytes: number;
  writable: boolean;
}

/** What is so on this machine. Gathering it changes nothing and contacts no other host. */
export interface Facts {
  node: string;
  platform: string;
  arch: string;
  kernel: string;
  cores: number;
  memory: { totalBytes: number; availableBytes: number };
  folders: Folder[];
  hasBash: boolean;
  engine?: Engine;
  /** Why each back end cannot run, in its own words. */
  obstacles: Partial<Record<BackendName, string>>;
  inotify?: { watches: number; instances: number };
  proxies: Record<string, string>;
}

/** With Node's own start, the whole answer stays within two seconds. */
const patienceMs = 1500;
const neededControllers = ['cpu', 'memory', 'pids'];

async function ask(program: string, ...args: string[]): Promise<string | undefined> {
  const child = execa(program, args, {
    reject: false,
    stdin: 'ignore',
    stderr: 'ignore',
    timeout: patienceMs,
    killSignal: 'SIGKILL',
  });
  // Where the program is a wrapper script, the one under it survives and would keep the pipe open.
  child.once('exit', (_, signal) => signal && child.stdout.destroy());
  const { failed, stdout } = await child;
  return failed ? undefined : stdout;
}

/** `docker info` or `podman info`, as JSON. A `docker` command may be Podman underneath. */
export function parseEngine(text: string): Engine | undefined {
  try {
    const info = JSON.parse(text);
    if (info.host) {
      const { cgroupVersion, cgroupControllers = [], security, memTotal } = info.host;
      return {
        name: 'Podman',
        version: info.version.Version,
        cgroupVersion: cgroupVersion?.replace('v', ''),
        rootless: security?.rootless === true,
        missingControllers: neededControllers.filter((name) => !cgroupControllers.includes(name)),
        memoryBytes: memTotal,
      };
    }
    if (!info.ServerVersion) return undefined;
    const has: Record<string, boolean> = { cpu: info.CPUShares, memory: info.MemoryLimit, pids: info.PidsLimit };
    return {
      name: 'Docker',
      version: info.ServerVersion,
      cgroupVersion: info.CgroupVersion,
      rootless: info.SecurityOptions?.includes('name=rootless') === true,
      missingControllers: neededControllers.filter((name) => !has[name]),
      memoryBytes: info.MemTotal,
    };
  } catch {
    return undefined;
  }
}

async function folder(path: string): Promise<Folder> {
  let existing = path;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const { bavail, bsize } = await statfs(existing);
  const writable = await access(existing, constants.W_OK).then(
    () => true,
    () => false,
  );
  return { path, freeBytes: bavail * bsize, writable };
}

async function inotify(): Promise<Facts['inotify']> {
  const read = async (name: string): Promise<number> =>
    Number(await readFile(`/proc/sys/fs/inotify/max_user_${name}`, 'utf8'));
  return Promise.all([read('watches'), read('instances')]).then(
    ([watches, instances]) => ({ watches, instances }),
    () => undefined,
  );
}

export async function gatherFacts(): Promise<Facts> {
  const obstacle = async (name: BackendName): Promise<string | undefined> =>
    (await loadBackend(name)).obstacle(patienceMs);
  const [docker, podman, bash, kind, embedded, limits, folders] = await Promise.all([
    ask('docker', 'info', '--format', '{{json .}}'),
    ask('podman', 'info', '--format', 'json'),
    ask('bash', '-c', 'true'),
    obstacle('kind'),
    obstacle('embedded'),
    inotify(),
    Promise.all([homeDir(), cacheDir()].map(folder)),
  ]);
  const proxies = Object.entries(process.env).filter(([name, value]) => /^(https?|all|no)_proxy$/i.test(name) && value);
  // macOS counts its file cache as used, so free memory says nothing there.
  const availableBytes = process.platform === 'darwin' ? totalmem() : freemem();
  return {
    node: process.versions.node,
    platform: process.platform,
    arch: process.arch,
    kernel: release(),
    cores: availableParallelism(),
    memory: {
      totalBytes: totalmem(),
      availableBytes: Math.min(availableBytes, process.constrainedMemory() || availableBytes),
    },
    folders,
    hasBash: bash !== undefined,
    engine: parseEngine(docker ?? '') ?? parseEngine(podman ?? ''),
    obstacles: { kind, embedded },
    inotify: limits,
    proxies: Object.fromEntries(proxies) as Record<string, string>,
  };
}
