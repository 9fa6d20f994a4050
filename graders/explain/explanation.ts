export interface Section {
  title: string;
  /** Unwrapped. One that starts with `$ ` is a command to copy. Names in them are the cluster's own text. */
  lines: string[];
}

export interface Explanation {
  /** The count after one pass that has no stabilization history. */
  desiredReplicas: number;
  /** Why the count is what it is, in at most 76 characters unless a name is long. */
  headline: string;
  sections: Section[];
}

type Lines = (string | false | undefined)[];

export const said = (lines: Lines): string[] => lines.filter((line): line is string => Boolean(line));

/** A section of the lines that apply, or nothing if none does. */
export function section(title: string, lines: Lines): Section[] {
  return said(lines).length > 0 ? [{ title, lines: said(lines) }] : [];
}

/** The first wording that fits on a line of the TUI, or else the last. */
export function fitting(...wordings: string[]): string {
  return wordings.find((wording) => wording.length <= 76) ?? wordings.at(-1) ?? '';
}
