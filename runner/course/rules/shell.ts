import { posix } from 'node:path';
import { type ParseEntry, parse } from 'shell-quote';

/** What a command does with a file, as far as can be told without running it. */
export interface FileUse {
  /** `mentions` is any other word, which may be a file that the command makes. `leaves` is a change of folder. */
  how: 'runs' | 'reads' | 'mentions' | 'leaves';
  file: string;
}

const hereDocument = /(?<!<)<<-?[ \t]*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:^\s*\2$|(?![\s\S]))/gm;
const beforeProgram = /^(\w+=.*|if|then|elif|else|while|until|do|exec|time|!|\{)$/;
const shells = new Set(['bash', 'sh', 'source', '.']);

/** Each simple command's words. Variables stay as `$`, and a redirection's target is a command of its own. */
function commandsIn(script: string): string[][] {
  let entries: ParseEntry[];
  try {
    // The parser takes a line's end for a space.
    const lines = script.replace(hereDocument, '$3').replaceAll('\\\n', ' ').replaceAll('\n', '\n;');
    entries = parse(lines, () => '$');
  } catch {
    return [];
  }
  const commands: string[][] = [[]];
  for (const entry of entries) {
    if (typeof entry === 'string') commands.at(-1)?.push(entry);
    else if ('pattern' in entry) commands.at(-1)?.push('$');
    else commands.push('op' in entry && entry.op.includes('>') ? ['>'] : []);
  }
  return commands;
}

function* usesOf(command: string[]): Iterable<FileUse> {
  const [program = '', ...words] = command.slice(command.findIndex((word) => !beforeProgram.test(word)));
  if (program === 'cd' || program === 'pushd') yield { how: 'leaves', file: '' };
  else if (/^\.\.?\//.test(program)) yield { how: 'runs', file: program };
  else if (shells.has(program) && /^[^-]/.test(words[0] ?? '')) yield { how: 'runs', file: words.shift() ?? '' };
  // For `kubectl logs`, -f is --follow. After `--` comes another program's command line.
  if (program === 'kubectl' && !words.includes('logs')) {
    const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
    const flat = own.flatMap((word) => /^(-f|--filename)=(.*)/.exec(word)?.slice(1) ?? word);
    const lists = flat.filter((_, index) => ['-f', '--filename'].includes(flat[index - 1] ?? ''));
    for (const file of lists.flatMap((list) => list.split(','))) yield { how: 'reads', file };
  } else for (const file of words) yield { how: 'mentions', file };
}

/** The files that shell code names, in order. Names that only running it would tell, URLs and absolute paths are left out. */
export function fileUsesIn(script: string): FileUse[] {
  return commandsIn(script)
    .flatMap((command) => [...usesOf(command)])
    .filter(({ how, file }) => how === 'leaves' || !/^$|^[-/~]|[$`{[]|:\/\//.test(file))
    .map(({ how, file }) => ({ how, file: posix.normalize(file).replace(/\/$/, '') }));
}
