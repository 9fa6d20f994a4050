import type { Declare } from './declare.ts';

export function explain(_add: Declare): void {}
