import type { BackendName } from '../backends.ts';
import type { Facts } from './facts.ts';

export interface Finding {
  topic: string;
  /** A problem keeps the cluster labs from running. A warning may. */
  status: 'ok' | 'warning' | 'problem';
  seen: string;
  fix?: string;
}

type Verdict = Omit<Finding, 'topic'> | undefined;

const gibibyte = 2 ** 30;
const gib = (bytes: number): string => `${(bytes / gibibyte).toFixed(1)} GiB`;
const ok = (seen: string): Verdict => ({ status: 'ok', seen });
const warning = (seen: string, fix: string): Verdict => ({ status: 'warning', seen, fix });
const problem = (seen: string, fix: string): Verdict => ({ status: 'problem', seen, fix });

/** In GiB, with room to spare over what lab 05 was measured to take. */
const needs = {
  embedded: { memory: 1, disk: 1 },
  kind: { memory: 1.5, disk: 4 },
  existing: { memory: 0.3, disk: 0.2 },
};
/** What kind's own troubleshooting page advises. Distributions' defaults of 128 instances fail beside an editor. */
const inotifyWanted = { watches: 524_288, instances: 512 };

const topics: Record<string, (facts: Facts, backend: BackendName) => Verdict> = {
  node({ node }) {
    const [major = 0, minor = 0] = node.split('.').map(Number);
    return major > 20 || (major === 20 && minor >= 19) ? ok(node) : problem(node, 'Install Node 20.19 or later.');
  },

  platform({ platform, arch, cores, obstacles }, backend) {
    const seen = `${platform} ${arch}, ${cores} ${cores === 1 ? 'core' : 'cores'}`;
    if (platform === 'win32') {
      return problem(
        seen,
        'Labs 01 to 04, sim, explain -f and grade work here. For the rest, run scalelab inside WSL2: wsl --install',
      );
    }
    if (backend === 'embedded' && obstacles.embedded) return problem(seen, obstacles.embedded);
    return cores < 2
      ? warning(seen, 'With one core, steps under load may be inconclusive. Give the machine two.')
      : ok(seen);
  },

  memory({ memory, engine }, backend) {
    const wanted = needs[backend].memory;
    if (backend === 'kind' && engine?.memoryBytes && engine.memoryBytes < wanted * gibibyte) {
      return problem(
        `${engine.name} has ${gib(engine.memoryBytes)}`,
        `Give it ${wanted} GiB in its settings, or use --backend embedded.`,
      );
    }
    const seen = `${gib(memory.availableBytes)} available of ${gib(memory.totalBytes)}`;
    return memory.availableBytes < wanted * gibibyte
      ? problem(seen, `Close programs until ${wanted} GiB is available.`)
      : ok(seen);
  },

  disk({ folders }, backend) {
    const locked = folders.find(({ writable }) => !writable);
    if (locked)
      return problem(
        `${locked.path} cannot be written`,
        'Point SCALELAB_HOME and XDG_CACHE_HOME at folders of your own.',
      );
    const [fullest] = folders.toSorted((a, b) => a.freeBytes - b.freeBytes);
    if (!fullest) return undefined;
    const seen = `${gib(fullest.freeBytes)} free for ${fullest.path}`;
    return fullest.freeBytes < needs[backend].disk * gibibyte
      ? problem(seen, `Free ${needs[backend].disk} GiB there.`)
      : ok(seen);
  },

  shell: ({ hasBash, platform }) =>
    hasBash || platform === 'win32'
      ? undefined
      : problem('there is no bash on your PATH', "Install bash, which runs the labs' commands."),

  engine({ engine, obstacles }, backend) {
    const name = engine && `${engine.name} ${engine.version}${engine.rootless ? ', rootless' : ''}`;
    if (!obstacles.kind) return ok(name ?? 'Docker answers');
    const seen = name ? `${name}, but no docker command that reaches it` : 'no Docker engine answers';
    const fix =
      engine?.name === 'Podman'
        ? 'scalelab drives kind through the docker command. Use --backend embedded, or install Docker.'
        : obstacles.kind;
    return backend === 'kind' ? problem(seen, fix) : ok(`${seen}, and the ${backend} back end needs none`);
  },

  cgroups({ engine }, backend) {
    if (!engine) return undefined;
    const seen = `version ${engine.cgroupVersion ?? 'unknown'}`;
    const missing = engine.missingControllers.join(' and ');
    if (backend !== 'kind' || !engine.rootless) return ok(seen);
    if (engine.cgroupVersion !== '2')
      return problem(seen, 'A rootless engine needs cgroup v2 for kind. Use --backend embedded.');
    if (!missing) return ok(seen);
    const fix = `Add ${missing} to Delegate= in /etc/systemd/system/user@.service.d/delegate.conf and log in again, or use --backend embedded.`;
    return problem(`${seen}, without the ${missing} controller`, fix);
  },

  inotify({ inotify }, backend) {
    if (!inotify) return undefined;
    const seen = `${inotify.watches} watches, ${inotify.instances} instances`;
    const low = (['watches', 'instances'] as const).filter((name) => inotify[name] < inotifyWanted[name]);
    if (backend !== 'kind' || low.length === 0) return ok(seen);
    const settings = low.map((name) => `fs.inotify.max_user_${name}=${inotifyWanted[name]}`).join(' ');
    return warning(
      seen,
      `If kind's node does not start, or its log speaks of disk space, run: sudo sysctl ${settings}`,
    );
  },

  wsl({ kernel, folders }) {
    if (!/microsoft/i.test(kernel)) return undefined;
    if (!/WSL2|standard/i.test(kernel))
      return problem(`WSL 1 (${kernel})`, 'In PowerShell, run: wsl --set-version DISTRIBUTION 2');
    const onWindows = folders.find(({ path }) => /^\/mnt\/[a-z]\//.test(path));
    if (!onWindows) return ok(`WSL2 (${kernel})`);
    return problem(
      `${onWindows.path} is on a Windows drive, which has no sockets or private files`,
      'Keep SCALELAB_HOME under ~ instead.',
    );
  },

  proxy({ proxies }, backend) {
    const inUse = Object.entries(proxies).filter(([name]) => !/^no_/i.test(name));
    if (inUse.length === 0) return ok('none');
    const seen = inUse.map(([name, url]) => `${name}=${url.replace(/[^/]*@/, '***@')}`).join(', ');
    const isLocal = inUse.some(([, url]) => /(^|[/@])(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/i.test(url));
    if (backend !== 'kind' || !isLocal) return ok(seen);
    const fix =
      "Inside kind's node, localhost is the node. scalelab pulls its own images on the host; for any other, run docker pull IMAGE and then kind load docker-image IMAGE.";
    return warning(seen, fix);
  },
};

export function findingsOf(facts: Facts, backend: BackendName): Finding[] {
  return Object.entries(topics).flatMap(([topic, judge]) => {
    const verdict = judge(facts, backend);
    return verdict ? [{ topic, ...verdict }] : [];
  });
}

export function findingLines({ topic, status, seen, fix }: Finding): string {
  return `${status.padEnd(8)} ${topic.padEnd(9)} ${seen}${fix ? `\n${' '.repeat(19)}${fix}` : ''}`;
}
