import type { Problem } from '../problem.ts';
import type { Source } from '../read/source.ts';
import type { Spot } from '../read/spot.ts';
import { leavesFolder, missingFile } from './files.ts';
import { fileUsesIn } from './shell.ts';

/** The scripts and manifests that commands name must be in the working copy by the time that they run. */
export function* commandFiles(source: Source): Iterable<Problem> {
  const addons = source.top.at('addons').items.map(({ text }) => `${text}.yaml`);
  const files = [...source.files, ...addons];
  const present = new Set(['.', ...files.flatMap(withFolders)]);

  /** Follows shell code into the lab's scripts. `made` gains whatever it may have created. */
  function* follow(
    code: string,
    made: Set<string>,
    blame: (file: string) => Problem,
    seen: Set<string>,
  ): Iterable<Problem> {
    let hasLeft = false;
    for (const { how, file } of fileUsesIn(code)) {
      hasLeft ||= how === 'leaves';
      if (how === 'mentions') {
        if (!present.has(file)) made.add(file);
      } else if (hasLeft) continue;
      else if (!present.has(file) && !withFolders(file).some((path) => made.has(path) && !leavesFolder(path)))
        yield blame(file);
      else if (how === 'runs' && source.has(file) && !seen.has(file)) {
        seen.add(file);
        const script = source.read(file, 64);
        const blameScript = (lost: string): Problem =>
          source.problemIn(file, script.indexOf(lost), ...missingFile(lost, files));
        if (/^#!(?!.*sh\b)|\0/.test(script)) for (const word of script.match(/[\w./-]+/g) ?? []) made.add(word);
        else yield* follow(script, made, blameScript, seen);
      }
    }
  }
  const check = (spot: Spot, made: Set<string>): Iterable<Problem> =>
    follow(spot.text ?? '', made, (file) => spot.problem(...missingFile(file, files), file), new Set());

  const made = new Set<string>();
  for (const owner of [...source.steps, source.top]) {
    yield* check(owner.at('setup'), made);
    if (owner.at('check').isGiven) yield* check(owner.at('solution'), made);
    for (const spot of [...owner.at('look').items, owner.at('retry')]) yield* check(spot, made);
    const edit = owner.at('edit');
    if (edit.text && !source.has(edit.text) && !present.has(edit.text) && !made.has(edit.text)) {
      yield edit.problem(...missingFile(edit.text, files));
    }
    for (const answer of [...owner.at('wrong').items, ...owner.at('right').items]) {
      yield* check(answer.at('run'), new Set(made));
    }
  }
}

/** `a/b/c` and the folders that hold it. */
const withFolders = (file: string): string[] =>
  file.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
