import { createHash } from 'node:crypto';
import { chmod, copyFile, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../../support/paths.ts';
import { toolPath } from '../../tools/install.ts';
import { workloadImage } from '../backend.ts';
import type { Site } from './site.ts';

const dockerfile = (): string => packagePath('workload', 'Dockerfile');
const program = (): string => packagePath('dist', 'workload.mjs');

export const registryAdvice = 'Check that Docker can reach Docker Hub, then try again, or add --backend embedded.';

/** Changes whenever the workload's image would. */
export async function workloadDigest(): Promise<string> {
  const [recipe, code] = await Promise.all([readFile(dockerfile()), readFile(program())]);
  return createHash('sha256').update(recipe).update(code).digest('hex');
}

export async function hasImage(site: Site, image: string, signal?: AbortSignal): Promise<boolean> {
  return (await site.attempt(['docker', 'image', 'inspect', '--format', '{{.Id}}', image], { signal })).ok;
}

/** Builds the workload, and loads it into the node once `nodeUp` resolves. */
export async function supplyWorkload(site: Site, nodeUp: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const context = join(site.dir, 'workload');
  const archive = join(site.dir, 'workload.tar');
  try {
    await mkdir(context, { recursive: true });
    await copyFile(program(), join(context, 'workload.mjs'));
    // Under a strict umask, the image's user could not read it.
    await chmod(join(context, 'workload.mjs'), 0o644);
    const build = ['docker', 'build', '--tag', workloadImage, '--file', dockerfile(), context];
    await site.step('Building the workload image', build, { signal, advice: registryAdvice });
    await site.step('Saving the workload image', ['docker', 'save', '--output', archive, workloadImage], { signal });
    await nodeUp;
    await site.step('Loading the workload image', load(site, archive), { signal });
  } finally {
    await Promise.all([context, archive].map((path) => rm(path, { recursive: true, force: true })));
  }
}

/** Spares each new node a download. If any part fails, the node pulls the image itself when it is needed. */
export async function offerMetricsServer(site: Site, nodeUp: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const manifest = await readFile(packagePath('tilt', 'metrics-server.yaml'), 'utf8');
  const image = /image: (\S+)/.exec(manifest)?.[1] ?? '';
  const archive = join(site.dir, 'metrics-server.tar');
  const docker = async (...args: string[]): Promise<boolean> =>
    (await site.attempt(['docker', ...args], { signal, timeout: 120_000 })).ok;
  try {
    if (!(await hasImage(site, image, signal)) && !(await docker('pull', image))) return;
    // Docker's containerd store lists every platform of an image but holds one, and kind would import them all.
    // Engines before 28 have no --platform.
    const platform = `linux/${process.arch === 'x64' ? 'amd64' : process.arch}`;
    const save = ['save', '--output', archive, image];
    if (!(await docker(...save, '--platform', platform)) && !(await docker(...save))) return;
    await nodeUp;
    await site.attempt(load(site, archive), { signal });
  } finally {
    await rm(archive, { force: true });
  }
}

function load(site: Site, archive: string): string[] {
  return [toolPath('kind'), 'load', 'image-archive', archive, '--name', site.name];
}
