export type { Explanation, Section } from './explanation.ts';
export { type Diagnosis, explainObjects } from './objects.ts';
export { explainSituation } from './situation.ts';
