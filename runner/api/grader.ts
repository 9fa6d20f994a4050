// What an author's grader imports from "scalelab".
import type { Grader } from '../../graders/checks/temporal/authored.ts';

export type { ClusterView, Finding, Grader } from '../../graders/checks/temporal/authored.ts';
export { milli } from '../../graders/quantity.ts';
export type { Hpa, KubeObject, Pod, Service, Workload } from '../../graders/recording/objects.ts';
export { conditionOf, isTrue } from '../../graders/recording/objects.ts';
export { failed, inconclusive, notYet, passed, underway } from '../../graders/verdict.ts';

/** Gives the default export of a grader's file its types. */
export const defineGrader = (grader: Grader): Grader => grader;
