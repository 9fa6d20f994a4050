import type { Written } from './schema.ts';

export type Complain = (path: PropertyKey[], message: string) => void;

/** What may be written alone or as a list, each with its path. */
export function placed<T>(written: T | T[] | undefined, path: PropertyKey[]): [T, PropertyKey[]][] {
  if (Array.isArray(written)) return written.map((one, index) => [one, [...path, index]]);
  return written === undefined ? [] : [[written, path]];
}

const noDeadline = 'this has no deadline. Add one, as in within: 60';

/** Whether the operators fit together, so that every wait has a start and an end. */
export function checkForm(written: Written, complain: Complain): void {
  const { of, when, always, never, eventually, within, then, patience } = written;
  const guard = always ? 'always' : never && 'never';
  if (!of || Object.keys(of).length === 0) complain([], 'name what the check reads, as in of: deployment/web');
  if (!eventually && !guard) complain([], 'say what must happen, with eventually, always or never');
  if (guard && !written.for && !(when && eventually)) {
    complain(
      [guard],
      'this has no deadline. Add for: 30, or give it a start and an end with when, eventually and within',
    );
  }
  if (when && eventually && !within) complain(['eventually'], noDeadline);
  if (within && !when) {
    complain(
      ['within'],
      'a deadline needs a start. Add when, or write patience to only let try and test wait that long',
    );
  } else if (within && guard && !eventually)
    complain(['within'], 'within is the deadline of eventually. Write for instead');
  if (then && !when) complain(['then'], 'a sequence needs a start. Write its first part under when');
  if (patience && when) complain(['patience'], 'a check with when waits until its deadline. Remove patience');
  for (const [stage, path] of placed(then, ['then'])) if (!stage.within) complain(path, noDeadline);
}
