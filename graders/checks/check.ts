import type { Entry } from '../recording/entries.ts';
import type { World } from '../recording/world.ts';
import type { Scaling } from '../scaling/scaling.ts';
import type { Target } from '../scaling/target.ts';
import type { Cause, Passed } from '../verdict.ts';

/** Follows one recording from its first entry. It reads no clock and does no I/O. */
export interface Check {
  /** The kinds that it reads. It is asked only while all of them are observed. */
  kinds: string[];
  expected: string;
  /** Told of every entry, once the world has applied it, until the step is done. */
  observe?(entry: Entry): void;
  /** Asked after every entry, until it passes while the steps that it comes after have passed too. */
  judge(): Passed | Cause;
}

export interface CheckContext {
  world: World;
  /** One story for each workload, shared by its checks. */
  scalingOf(target: Target): Scaling;
  /** The author's graders by file, once they have been loaded. */
  modules?: ReadonlyMap<string, CheckFactory>;
}

export interface CheckFactory {
  (context: CheckContext): Check;
  /** The files of the lab that it needs loaded as graders. */
  modules?: string[];
}
