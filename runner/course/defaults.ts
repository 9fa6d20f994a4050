/** What a lab gets for the keys that it leaves out. Apart from the schema, which `list` has no time to load. */
export const defaults = { xp: 10, minutes: 10, namespace: 'lab' } as const;

export const needsCluster = (steps: { check?: unknown; setup?: unknown }[]): boolean =>
  steps.some(({ check, setup }) => check || setup);
