export type Status = 'pending' | 'passed' | 'failed' | 'inconclusive';

/** Why a step has not passed. Each part is a clause with no capital and no full stop. */
export interface Shortfall {
  expected: string;
  seen: string;
  next: string;
}

export type Verdict =
  | { status: 'passed'; reason: 'passed'; seen: string; moving: false }
  | (Shortfall & {
      status: Exclude<Status, 'passed'>;
      /** A stable name for the cause, which a lab's wrong answers are checked against. */
      reason: string;
      /** Whether the verdict can still change without the learner. */
      moving: boolean;
    });

export function describeVerdict(verdict: Verdict): string {
  if (verdict.status === 'passed') return `Seen: ${verdict.seen}.`;
  return `Expected: ${verdict.expected}. Seen: ${verdict.seen}. Next: ${verdict.next}.`;
}
