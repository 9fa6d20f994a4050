import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

/** A package's file, as micromamba's plan describes it. */
export interface Archive {
  fn: string;
  size: number;
}

const downloadShare = 0.8;
/** About how much these programs grow when unpacked. */
const expansion = 3;

/** How far micromamba has got, from the files in its package folder: it prints no progress to a pipe. */
export function fractionFetched(packagesDir: string, archives: Archive[]): number {
  const total = archives.reduce((sum, { size }) => sum + size, 0);
  let downloaded = 0;
  let unpacked = 0;
  for (const file of readdirSync(packagesDir, { recursive: true, encoding: 'utf8' })) {
    const size = (): number => statSync(join(packagesDir, file)).size;
    if (archives.some(({ fn }) => basename(file).startsWith(fn))) downloaded += size();
    else if (file.includes('/bin/')) unpacked += size();
  }
  const part = (bytes: number): number => Math.min(bytes / total, 1);
  return downloadShare * part(downloaded) + (1 - downloadShare) * part(unpacked / expansion);
}
