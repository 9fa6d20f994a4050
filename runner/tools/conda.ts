import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { EnvironmentError } from '../support/errors.ts';
import { printable } from '../support/printable.ts';
import { condaPlatform, type ToolPackage } from './catalog.ts';
import { findMicromamba } from './micromamba.ts';
import { type Archive, fractionFetched } from './progress.ts';
import type { Job } from './staging.ts';

/** Unpacks the packages from conda-forge into the job's staging folder. Resolves to the folder of their programs. */
export async function fetchPackages(packages: ToolPackage[], job: Job): Promise<string> {
  const micromamba = await findMicromamba(job);
  const programs = packages.flatMap((wanted) => wanted.programs);
  const specs = packages.map(({ name, version }) => `${name}=${version}`);
  const root = join(job.staging, 'root');
  const prefix = join(job.staging, 'prefix');

  const create = async (...flags: string[]): Promise<string> => {
    // These are Go programs: their listed dependencies are the kubelet and C libraries that they do not load.
    const args = ['create', '--yes', '--no-rc', '--no-deps', '--override-channels', '--channel', 'conda-forge'];
    const result = await execa(micromamba, [...args, '-r', root, '-p', prefix, ...flags, ...specs], isolated(job));
    if (result.failed) throw explain(specs, `${result.stderr}\n${result.stdout}`);
    return String(result.stdout);
  };

  job.report({ label: 'Looking up the tools on conda-forge', fraction: 0 });
  const archives: Archive[] = JSON.parse(await create('--dry-run', '--json')).actions.FETCH;
  const megabytes = Math.round(archives.reduce((sum, { size }) => sum + size, 0) / 1e6);
  const label = `Downloading the tools, once (${megabytes} MB)`;
  let fraction = 0;
  const ticker = setInterval(() => {
    try {
      fraction = Math.max(fraction, fractionFetched(join(root, 'pkgs'), archives));
    } catch {
      // A file moved while it was being measured.
    }
    job.report({ label, fraction });
  }, 100);
  await create('--quiet').finally(() => clearInterval(ticker));
  job.report({ label, fraction: 1 });

  const bin = join(prefix, 'bin');
  await Promise.all(programs.map((program) => checkRuns(bin, program, job)));
  return bin;
}

/** micromamba writes under the home folder whatever its options say, and takes channels from the environment. */
function isolated({ staging, signal }: Job): Options {
  const kept = Object.entries(process.env).filter(([name]) => !/^(CONDA|MAMBA|XDG_|KUBE)/.test(name));
  const env = { ...Object.fromEntries(kept), HOME: staging, TMPDIR: staging };
  return { env, extendEnv: false, cwd: staging, stdin: 'ignore', reject: false, cancelSignal: signal };
}

async function checkRuns(bin: string, program: string, job: Job): Promise<void> {
  const result = await execa(join(bin, program), ['--help'], isolated(job));
  if (!result.failed) return;
  throw new EnvironmentError(
    `conda-forge's ${program} does not run on this machine (${result.code ?? result.signal ?? result.stderr}).\n` +
      'It needs macOS or a Linux with glibc, and a cache folder that is not mounted noexec.',
  );
}

function explain(specs: string[], output: string): EnvironmentError {
  const wanted = specs.join(', ');
  if (/Could not solve/.test(output) && !/Download error|Failed to load subdir/i.test(output)) {
    return new EnvironmentError(
      `conda-forge lacks one of ${wanted} for ${condaPlatform()}. Choose another back end with --backend.`,
    );
  }
  // With --json its log is JSON too, so a sentence ends at a quote or an escape.
  const reason = /(?:Download error|^(?:error|critical) )[^"\\\n]*/m.exec(output)?.[0] ?? 'micromamba stopped';
  return new EnvironmentError(
    `${wanted} could not be installed from conda-forge: ${printable(reason).trim()}\n` +
      'Check that conda.anaconda.org can be reached (HTTPS_PROXY is honoured) and 1 GB of disk is free, then try again.',
  );
}
