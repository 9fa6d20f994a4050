import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../support/errors.ts';
import { packagePath } from '../support/paths.ts';
import type { Lab } from './lab.ts';
import { loadLab } from './load-lab.ts';

const isLab = (dir: string): boolean => existsSync(join(dir, 'lab.yaml'));

function courseDirs(): string[] {
  const root = packagePath('labs');
  return readdirSync(root)
    .sort()
    .map((name) => join(root, name))
    .filter(isLab);
}

export function loadCourse(): Lab[] {
  return courseDirs().map(loadLab);
}

/** A lab by its id, its number, or the path of its folder. */
export function findLab(reference: string): Lab {
  const dirs = courseDirs();
  const isMeant = (id: string): boolean =>
    id === reference.toLowerCase() || (/^\d+$/.test(reference) && Number.parseInt(id, 10) === Number(reference));
  const path = resolve(basename(reference) === 'lab.yaml' ? dirname(reference) : reference);
  const dir = dirs.find((candidate) => isMeant(basename(candidate))) ?? (isLab(path) ? path : undefined);
  if (dir) return loadLab(dir);
  const ids = dirs.map((candidate) => basename(candidate)).join(', ');
  throw new UsageError(`There is no lab "${reference}". Give one of ${ids}, its number, or a folder with a lab.yaml.`);
}
