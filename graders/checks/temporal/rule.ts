import type { Expression } from './cel/expression.ts';
import type { Reference } from './reference.ts';

/** One expression, and what to say when it does not come out as wanted. */
export interface Requirement {
  expression: Expression;
  /** False under `never`. */
  wanted: boolean;
  reason: string;
  expected: string;
  seen?: string;
  next: string;
  /** Not meeting it is a mistake, and not just work still to do. */
  fails: boolean;
}

/** Something to reach. Times are seconds. */
export interface Stage {
  goal: Requirement[];
  within: number;
  hold: number;
}

/** A compiled check. */
export interface Rule {
  subjects: Map<string, Reference>;
  when?: Requirement[];
  guards: Requirement[];
  stages: [Stage, ...Stage[]];
  patience?: number;
  passed?: string;
  expected: string;
}

/** The variable for an object as it was before, named as in Kubernetes' transition rules. */
export const oldName = (name: string): string => `old${name.replace(/^./, (first) => first.toUpperCase())}`;

export const requirementsOf = ({ when = [], guards, stages }: Rule): Requirement[] => [
  ...when,
  ...guards,
  ...stages.flatMap(({ goal }) => goal),
];
