import { createHash } from 'node:crypto';
import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../support/errors.ts';
import { packagePath } from '../support/paths.ts';

const courseRoot = packagePath('labs');

export const labFileIn = (dir: string): string => join(dir, 'lab.yaml');
/** A lab.yml counts, so that it is reported and not passed over. */
const labFileName = /^lab\.ya?ml$/i;

function namesIn(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}

const isLab = (dir: string): boolean => namesIn(dir).some((name) => labFileName.test(name));

function labsIn(root: string): string[] {
  return namesIn(root)
    .sort()
    .map((name) => join(root, name))
    .filter(isLab);
}

export const courseDirs = (): string[] => labsIn(courseRoot);

/** The folders of the labs that a reference names: an id or number of the course, a lab's path, or a folder of labs. */
export function labDirs(reference: string): [string, ...string[]] {
  const course = courseDirs();
  const isMeant = (id: string): boolean =>
    id === reference.toLowerCase() || (/^\d+$/.test(reference) && Number.parseInt(id, 10) === Number(reference));
  const path = resolve(labFileName.test(basename(reference)) ? dirname(reference) : reference);
  const own = course.find((dir) => isMeant(basename(dir)));
  const [first, ...others] = own ? [own] : isLab(path) ? [path] : labsIn(path);
  if (first) return [first, ...others];
  const ids = course.map((dir) => basename(dir)).join(', ');
  throw new UsageError(`There is no lab "${reference}". Give one of ${ids}, its number, or a folder with a lab.yaml.`);
}

/** Labs in different places may have folders of one name, and must share nothing. */
export function keyOf(dir: string): string {
  if (dirname(dir) === courseRoot) return basename(dir);
  const real = realpathSync.native(dir);
  if (dirname(real) === realpathSync.native(courseRoot)) return basename(real);
  return `${basename(real)}@${createHash('sha256').update(real).digest('hex').slice(0, 8)}`;
}

export const isOutside = ({ key }: { key: string }): boolean => key.includes('@');
