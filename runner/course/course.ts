import { UsageError } from '../support/errors.ts';
import { courseDirs, labDirs } from './folders.ts';
import type { Lab } from './lab.ts';
import { loadLab } from './load-lab.ts';

export function loadCourse(): Lab[] {
  return courseDirs().map(loadLab);
}

/** One lab, or every lab in a folder of labs. */
export function findLabs(reference: string): Lab[] {
  return labDirs(reference).map(loadLab);
}

/** A lab by its id, its number, or the path of its folder. */
export function findLab(reference: string): Lab {
  const [dir, ...others] = labDirs(reference);
  if (others.length > 0) throw new UsageError(`${reference} holds several labs. Name one, such as ${dir}`);
  return loadLab(dir);
}
