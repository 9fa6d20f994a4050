export { decide } from './decide.ts';
export type * from './decision.ts';
export { emptyHistory, type History, type Mark } from './history.ts';
export { furthest, highestWithin } from './limits.ts';
export { type ApiObject, situationFrom } from './read/situation-from.ts';
export { defaultBehavior, specFrom } from './read/spec.ts';
export * from './situation.ts';
export { type Uniform, uniformSituation } from './uniform.ts';
