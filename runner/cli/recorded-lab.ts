import { basename } from 'node:path';
import { findLab } from '../course/course.ts';
import { courseDirs } from '../course/folders.ts';
import { withGraderModules } from '../course/grader-module.ts';
import { loadLab } from '../course/load-lab.ts';
import type { LabSource } from '../reports/regrade.ts';
import { UsageError } from '../support/errors.ts';

/** Only `--lab` can name a folder, and so bring in an author's code. A recording can only pick a lab of the course. */
export async function labSource(reference: string | undefined): Promise<LabSource> {
  if (reference !== undefined) {
    const lab = await withGraderModules(findLab(reference));
    return () => lab;
  }
  return ({ lab: id, outside }) => {
    const dir = courseDirs().find((candidate) => basename(candidate) === id);
    if (dir && !outside) return loadLab(dir);
    const where = dir
      ? "was played from outside the course and only shares its name with the course's"
      : 'is not in the course';
    const name = JSON.stringify(id.slice(0, 80));
    throw new UsageError(`The recording is of the lab ${name}, which ${where}. Name its folder with --lab.`);
  };
}
