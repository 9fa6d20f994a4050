/** Every metric that a role publishes, and the API that serves it. */
export const metricApis = { queue_depth: 'external', requests_per_second: 'custom' } as const;
export type MetricName = keyof typeof metricApis;

/** One pod's latest value of one metric. */
export interface Figure {
  namespace: string;
  pod: string;
  metric: string;
  labels: Record<string, string>;
  value: number;
  at: Date;
}

/** Reads `app=shop,tier=web`. */
export function parseLabels(text: string): Record<string, string> {
  const pairs = text.split(',').map((pair) => /^([\w./-]+)=([\w.-]+)$/.exec(pair.trim())?.slice(1));
  if (pairs.every((pair) => pair !== undefined)) return Object.fromEntries(pairs);
  throw new Error(`--publish takes labels, as in app=shop,tier=web, not "${text}".`);
}
