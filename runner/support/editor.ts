import { resolve } from 'node:path';
import { EnvironmentError } from './errors.ts';
import { type Place, runInForeground } from './foreground.ts';

const notFound = 127;
const remedy = 'Set VISUAL or EDITOR to an editor that is installed.';

/** Opens `file`, which is relative to the place, in the user's editor. */
export async function openEditor(place: Place, file: string): Promise<void> {
  const chosen = process.env.VISUAL || process.env.EDITOR;
  // As in git, the value is shell text, so it may hold arguments. The file's name never is.
  const script = `${chosen || '"$(command -v nano || echo vi)"'} "$1"`;
  const exitCode = await runInForeground('sh', ['-c', script, 'sh', resolve(place.cwd, file)], place, remedy);
  if (exitCode === notFound) throw new EnvironmentError(`Cannot find ${chosen || 'nano or vi'}. ${remedy}`);
}
