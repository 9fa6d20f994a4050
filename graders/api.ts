// What an author's grader imports from "scalelab".
import type { Grader } from './checks/temporal/authored.ts';

export type { ClusterView, Finding, Grader } from './checks/temporal/authored.ts';
export { milli } from './quantity.ts';
export type { Hpa, KubeObject, Pod, Service, Workload } from './recording/objects.ts';
export { conditionOf, isTrue } from './recording/objects.ts';
export { failed, inconclusive, notYet, passed, underway } from './verdict.ts';

/** Gives the default export of a grader's file its types. */
export const defineGrader = (grader: Grader): Grader => grader;
