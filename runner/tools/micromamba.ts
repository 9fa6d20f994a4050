import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { EnvironmentError, messageOf } from '../support/errors.ts';
import { condaPlatform, packageDir } from './catalog.ts';
import { type Job, publish } from './staging.ts';

const pinned = { name: 'micromamba', version: '2.9.0-0' };
const releases = 'https://github.com/mamba-org/micromamba-releases/releases/download';
const advice = 'Check the network and try again. Behind a proxy, install micromamba yourself and put it on your PATH.';

/** The user's micromamba, or else the pinned release, fetched once. */
export async function findMicromamba(job: Job, releasesUrl: string = releases): Promise<string> {
  if (!(await execa('micromamba', ['--version'], { reject: false })).failed) return 'micromamba';
  const path = join(packageDir(pinned), 'micromamba');
  if (existsSync(path)) return path;

  const url = `${releasesUrl}/${pinned.version}/micromamba-${condaPlatform()}`;
  const published = (await download(`${url}.sha256`, job.signal)).toString().trim();
  const program = await download(url, job.signal, (fraction) =>
    job.report({ label: 'Downloading micromamba', fraction }),
  );
  if (createHash('sha256').update(program).digest('hex') !== published) {
    throw new EnvironmentError(`${url} does not match its published checksum, so it was not used.\n${advice}`);
  }
  const bin = join(job.staging, 'micromamba');
  await mkdir(bin);
  await writeFile(join(bin, 'micromamba'), program, { mode: 0o755 });
  await publish(bin, ['micromamba'], packageDir(pinned));
  return path;
}

async function download(url: string, signal?: AbortSignal, progress?: (fraction: number) => void): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const size = Number(response.headers.get('content-length'));
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      received += chunk.length;
      progress?.(size ? Math.min(received / size, 1) : 0);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in the cause.
    const reason = messageOf((error as Error).cause ?? error);
    throw new EnvironmentError(`${url} could not be downloaded (${reason}).\n${advice}`, { cause: error });
  }
}
