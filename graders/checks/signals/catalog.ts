import type { CheckSchema } from '../options.ts';

/** Checks on scaling by other signals than CPU. */
export const signalChecks: Record<string, CheckSchema> = {};
