import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../support/errors.ts';
import { packagePath } from '../support/paths.ts';
import { labJsonSchema } from './json-schema.ts';

const schemaFile = 'lab.schema.json';

/** Writes the starter lab into a new or empty folder, and returns the names of its files. */
export function scaffold(dir: string): string[] {
  // A new repository, with only its .git and the like, counts as empty.
  if (existsSync(dir) && (!statSync(dir).isDirectory() || readdirSync(dir).some((name) => !name.startsWith('.')))) {
    throw new UsageError(`${dir} already exists and was left as it is. Name a new or empty folder.`);
  }
  const starter = packagePath('examples', 'starter');
  const files = new Map(readdirSync(starter).map((name) => [name, readFileSync(join(starter, name), 'utf8')]));
  // The schema travels with the lab, so editors find it in any checkout, with no network.
  files.set('lab.yaml', `# yaml-language-server: $schema=./${schemaFile}\n${files.get('lab.yaml')}`);
  files.set(schemaFile, `${labJsonSchema()}\n`);
  try {
    mkdirSync(dir, { recursive: true });
  } catch (error) {
    throw new UsageError(`Cannot create ${dir} (${(error as NodeJS.ErrnoException).code}). Name another folder.`);
  }
  for (const [name, text] of files) writeFileSync(join(dir, name), text, { flag: 'wx' });
  return [...files.keys()];
}
