import { stripVTControlCharacters } from 'node:util';

/** Text from a cluster, a lab or a command, with nothing left in it that a terminal would obey. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\t', '  ')
    .replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, '');
}
