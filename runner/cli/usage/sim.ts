import type { Declare } from './declare.ts';

export function sim(_add: Declare): void {}
