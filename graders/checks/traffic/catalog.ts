import type { CheckSchema } from '../options.ts';

/** Checks on what traffic met, and on how the count moved under it. */
export const trafficChecks: Record<string, CheckSchema> = {};
