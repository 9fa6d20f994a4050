import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import type { Report } from '../../graders/recording/entries.ts';
import type { KubeClient } from './client.ts';

const count = z.number();
const reportSchema = z.discriminatedUnion('role', [
  z.object({ role: z.literal('web'), served: count, shed: count, rate: count, costMs: count }),
  z.object({
    role: z.literal('load'),
    url: z.string(),
    rate: count,
    sent: count,
    served: count,
    dropped: count,
    skipped: count,
    secondsLeft: count,
    error: z.optional(z.string()),
    order: z.optional(
      z.object({ profile: z.string(), waves: count, beat: count, seconds: count, requests: count, elapsed: count }),
    ),
  }),
  z.object({ role: z.literal('queue'), seconds: count, depth: count, done: count, workers: z.array(z.string()) }),
]);

export function parseReport(line: string): Report | undefined {
  try {
    return reportSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** The lines of a container's log as they are written, from a moment ago until it ends. */
export async function followLog(
  client: KubeClient,
  { namespace, pod, container }: { namespace: string; pod: string; container: string },
  signal: AbortSignal,
): Promise<AsyncIterable<string>> {
  const query = new URLSearchParams({ container, follow: 'true', sinceSeconds: '2' });
  const log = await client.stream(`/api/v1/namespaces/${namespace}/pods/${pod}/log?${query}`, signal);
  // An abort after the reader has left would otherwise be an uncaught error.
  return createInterface(log).on('error', () => {});
}
