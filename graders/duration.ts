const unitSeconds: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, ns: 1e-9 };
const part = /(\d+(?:\.\d*)?|\.\d+)(h|ms?|s|[uµn]s)/gy;

/** A duration as Go writes it, such as `1m30s`, in seconds. Undefined if malformed. */
export function secondsIn(duration: string): number | undefined {
  const parts = [...duration.matchAll(part)];
  if (parts.length === 0 || parts.map(([text]) => text).join('') !== duration) return undefined;
  return parts.reduce((total, [, size, unit = '']) => total + Number(size) * (unitSeconds[unit] ?? 0), 0);
}
