import type { Declare } from './declare.ts';

export function authoring(_add: Declare): void {}
