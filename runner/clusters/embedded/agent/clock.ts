let originMs = 0;

/**
 * The wall clock, except that it never goes back. The HPA ignores a sample that is older than its pod's readiness,
 * and a followed log drops lines that are older than its request.
 */
export function now(): Date {
  const steadyMs = performance.now();
  originMs = Math.max(originMs, Date.now() - steadyMs);
  return new Date(originMs + steadyMs);
}
