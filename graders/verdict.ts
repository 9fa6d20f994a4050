export type Status = 'pending' | 'passed' | 'failed' | 'inconclusive' | 'skipped';

/** Why something has not happened, whichever step was waiting for it. */
export interface Cause {
  status: Exclude<Status, 'passed' | 'skipped'>;
  /** A stable name, which a lab's wrong answers are checked against. */
  reason: string;
  seen: string;
  next: string;
  /** Whether this can still change without the learner. */
  moving: boolean;
}

export interface Passed {
  status: 'passed';
  reason: 'passed';
  seen: string;
  moving: false;
}

/** A step that this back end cannot run. It earns nothing, and does not keep the lab from finishing. */
export interface Skipped {
  status: 'skipped';
  reason: 'skipped';
  seen: string;
  moving: false;
}

/** Its texts are clauses, with no capital and no full stop. */
export type Verdict = Passed | Skipped | (Cause & { expected: string });

export const isDone = (verdict: Verdict): verdict is Passed | Skipped =>
  verdict.status === 'passed' || verdict.status === 'skipped';

export const passed = (seen: string): Passed => ({ status: 'passed', reason: 'passed', seen, moving: false });

const cause =
  (status: Cause['status'], moving: boolean) =>
  (reason: string, seen: string, next: string): Cause => ({ status, reason, seen, next, moving });

/** The learner has yet to do something. */
export const notYet = cause('pending', false);
/** The learner did something that rules the step out, until they try again. */
export const failed = cause('failed', false);
/** The environment is at fault. */
export const inconclusive = cause('inconclusive', false);
/** The cluster is on its way. */
export const underway = (reason: string, seen: string, next = 'wait'): Cause =>
  cause('pending', true)(reason, seen, next);

export function describeVerdict(verdict: Verdict): string {
  if (isDone(verdict)) return `Seen: ${verdict.seen}.`;
  return `Expected: ${verdict.expected}. Seen: ${verdict.seen}. Next: ${verdict.next}.`;
}
