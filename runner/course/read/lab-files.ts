import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { labFileIn } from '../folders.ts';
import { BrokenLab, type Problem } from '../problem.ts';

const limits = { entries: 2000, mebibytes: 64 };
/** A lab may be the whole of a repository. */
const notTheLabs = new Set(['.git', 'node_modules']);

/**
 * The files in a lab's folder, by their path with `/`. Everything that reads or copies a lab goes by this list, so
 * nothing outside the folder is touched, and letter case matters on every system as it does on Linux.
 */
export function listLabFiles(dir: string): { files: string[]; problems: Problem[] } {
  const root = realpathSync(dir);
  const files: string[] = [];
  const problems: Problem[] = [];
  const used = { entries: 0, mebibytes: 0 };
  const visit = (folder: string): void => {
    const here = realpathSync(join(root, folder));
    for (const entry of readdirSync(here, { withFileTypes: true })) {
      const [file, path] = [posix.join(folder, entry.name), join(here, entry.name)];
      // Editors leave links to nothing beside the files that they have open.
      if (notTheLabs.has(entry.name) || !existsSync(path)) continue;
      const real = entry.isSymbolicLink() ? realpathSync(path) : path;
      if (!real.startsWith(root + sep) || (here + sep).startsWith(real + sep)) {
        const message = "this link leads outside the lab's folder, or to a folder that holds it";
        problems.push({ file: join(dir, file), line: 1, message, suggestion: 'put a copy in its place' });
        continue;
      }
      const stats = statSync(real);
      used.entries += 1;
      used.mebibytes += stats.size / 2 ** 20;
      if (used.entries > limits.entries || used.mebibytes > limits.mebibytes) throw tooLarge(dir);
      if (stats.isDirectory()) visit(file);
      else if (stats.isFile()) files.push(file);
    }
  };
  visit('');
  return { files: files.sort(), problems };
}

function tooLarge(dir: string): BrokenLab {
  const message = `the lab's folder is past the limit of ${limits.entries} files or ${limits.mebibytes} MiB`;
  return new BrokenLab([{ file: labFileIn(dir), line: 1, message, suggestion: 'give the lab a folder of its own' }]);
}
