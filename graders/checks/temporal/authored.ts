import { kindIn, kindKey } from '../../recording/kinds.ts';
import type { KubeObject } from '../../recording/objects.ts';
import type { Cause, Passed } from '../../verdict.ts';
import type { CheckFactory } from '../check.ts';

/** The cluster at one moment of a recording. Kinds are named as in kubectl, and must be among those watched. */
export interface ClusterView {
  /** Since the recording began. A grader reads no other clock, so that a replay gives the same verdict. */
  readonly seconds: number;
  get<T extends KubeObject>(kind: string, name: string): T | undefined;
  all<T extends KubeObject>(kind: string): T[];
}

export type Finding = Passed | Cause;

export interface Grader {
  /** The kinds to record, such as `deployments` or `widgets.example.com`. */
  watch: string[];
  /** What the step asks for, as a clause. */
  expected: string;
  /**
   * Returns the judge, which is asked when a watched object changes and once a second. Keep state in here: it is
   * called afresh for each attempt and after each gap, so that nothing unseen counts as evidence.
   */
  start(): (cluster: ClusterView) => Finding;
}

export function authoredCheck(grader: Grader): CheckFactory {
  const kinds = ['Namespace', ...grader.watch.map((name) => kindKey(name))];
  const watched = (name: string): string => {
    if (kinds.includes(kindKey(name))) return kindKey(name);
    throw new Error(`it reads ${name}, which is not under watch`);
  };
  return ({ world }) => {
    const cluster: ClusterView = {
      get seconds() {
        return world.now / 1000;
      },
      get: (kind, name) => world.get(watched(kind), name),
      all: (kind) => world.all(watched(kind)),
    };
    let judge: ((cluster: ClusterView) => Finding) | undefined;
    let finding: Finding | undefined;
    const ask = (): Finding => {
      judge ??= grader.start();
      finding = judge(cluster);
      return finding;
    };
    return {
      kinds,
      expected: grader.expected,
      observe(entry) {
        if (!kinds.every((kind) => world.sees(kind))) judge = finding = undefined;
        else if (entry.type === 'tick' || kinds.includes(kindIn(entry) ?? '')) ask();
      },
      judge: () => finding ?? ask(),
    };
  };
}
