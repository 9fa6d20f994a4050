/** The longest lines list every pod, at about 3,000 characters and 170 items each. A pod is about 12 levels deep. */
export const lineLimits = { characters: 16 * 2 ** 20, items: 1_000_000, levels: 100 };

/** Undefined if the line is not JSON. Throws, before it takes the time or the memory, if it is past a limit. */
export function parseLine(line: string): unknown {
  const limit = limitPassedBy(line);
  if (limit) throw new Error(`the line is over the limit of ${limit}`);
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function countOf(character: string, line: string): number {
  let count = 0;
  for (let at = line.indexOf(character); at >= 0; at = line.indexOf(character, at + 1)) count += 1;
  return count;
}

function limitPassedBy(line: string): string | undefined {
  if (line.length > lineLimits.characters) return `${lineLimits.characters / 2 ** 20} MiB`;
  // Few lines have enough brackets to be worth walking.
  if (line.length <= lineLimits.items && countOf('{', line) + countOf('[', line) <= lineLimits.levels) return undefined;
  let [levels, items] = [0, 0];
  for (let at = 0; at < line.length; at += 1) {
    const character = line[at];
    const opens = character === '{' || character === '[';
    if (character === '"') for (at += 1; at < line.length && line[at] !== '"'; ) at += line[at] === '\\' ? 2 : 1;
    else if (opens) levels += 1;
    else if (character === '}' || character === ']') levels -= 1;
    if (opens || character === ',') items += 1;
    if (levels > lineLimits.levels) return `${lineLimits.levels} levels of nesting`;
    if (items > lineLimits.items) return `${lineLimits.items.toLocaleString('en')} items`;
  }
  return undefined;
}
