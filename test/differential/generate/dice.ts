import { createHash } from 'node:crypto';

/** Random choices that depend on the seed alone. */
export function dice(seed: string) {
  let draws = 0;
  const next = () => createHash('sha1').update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const int = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return {
    int,
    real: (low: number, high: number) => low + next() * (high - low),
    chance: (odds: number) => next() < odds,
    pick: <T>(...choices: T[]) => choices[int(0, choices.length - 1)],
    maybe: <T>(odds: number, value: T) => (next() < odds ? value : undefined),
    list: <T>(low: number, high: number, make: (index: number) => T) =>
      Array.from({ length: int(low, high) }, (_, index) => make(index)),
  };
}

export type Dice = ReturnType<typeof dice>;
