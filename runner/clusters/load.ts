import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { generatorLabel } from '../../graders/recording/entries.ts';
import type { Pod, Service } from '../../graders/recording/objects.ts';
import { serviceNameIn } from '../../workload/service.ts';
import { ApiError, hasStatus } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import { EnvironmentError, ExplainedError, exitCodes, messageOf, UsageError } from '../support/errors.ts';
import { workloadImage } from './backend.ts';
import { adapt } from './existing/adapt.ts';

export interface LoadRequest {
  url: string;
  seconds: number;
  /** The generator's options that say what to send. */
  shape: Record<string, string | number>;
  isShared: boolean;
}

const startSeconds = 90;
/** A Service can take a few seconds to reach a pod that has only just become Ready. */
const silentReports = 10;
const podsIn = (namespace: string): string => `/api/v1/namespaces/${namespace}/pods`;

/** A label cannot hold a URL, so it holds a digest of one. */
const labelsFor = (url?: string): Record<string, string> => ({
  [generatorLabel.key]: generatorLabel.value,
  ...(url && { 'scalelab.dev/url': createHash('sha256').update(url).digest('hex').slice(0, 16) }),
});

/** Ends every generator, or those that were given this URL. */
export async function stopLoad(client: KubeClient, namespace: string, url?: string): Promise<void> {
  const labels = Object.entries(labelsFor(url)).map(([key, value]) => `${key}=${value}`);
  const query = new URLSearchParams({ labelSelector: labels.join(',') });
  await client.delete(`${podsIn(namespace)}?${query}`).catch(refusal);
}

/** Starts a generator pod, and resolves once its requests are being answered. */
export async function startLoad(client: KubeClient, namespace: string, request: LoadRequest): Promise<void> {
  await ensureLeadsToPods(client, namespace, request.url);
  const manifest = request.isShared ? adapt(generatorPod(request)) : generatorPod(request);
  const pod = (await client.create<Pod>(podsIn(namespace), manifest).catch(refusal)).metadata.name;
  // Its schema library loads while the pod starts.
  const { followLog, parseReport } = await import('../kube/reports.ts');
  for (const giveUpAt = performance.now() + startSeconds * 1000; ; await sleep(50)) {
    const { status } = await client.get<Pod>(`${podsIn(namespace)}/${pod}`).catch(refusal);
    if (status?.phase !== 'Pending') break;
    if (performance.now() < giveUpAt) continue;
    throw new EnvironmentError(
      `The load generator did not start in ${startSeconds} s. See why with: kubectl describe pod ${pod}`,
    );
  }
  const done = new AbortController();
  let [reports, problem] = [0, 'it ended without a word'];
  try {
    for await (const line of await followLog(client, { namespace, pod, container: 'load' }, done.signal).catch(
      refusal,
    )) {
      const report = parseReport(line);
      if (report?.role !== 'load') throw new UsageError(`The load generator refused to start: ${line}`);
      if (report.served > 0) return;
      problem = report.error ?? problem;
      if (++reports >= silentReports) break;
    }
  } finally {
    done.abort();
  }
  const next = 'Check the Service and its pods with: kubectl get service,endpointslices,pods';
  throw new ExplainedError(`No request to ${request.url} is being answered: ${problem}. ${next}`, exitCodes.unfinished);
}

/** A Service with no selector, such as an ExternalName, can lead anywhere. One that is missing is the generator's to report. */
async function ensureLeadsToPods(client: KubeClient, namespace: string, url: string): Promise<void> {
  const name = serviceNameIn(url);
  if (!name) return;
  const service = await client
    .get<Service & { spec: { type?: string } }>(`/api/v1/namespaces/${namespace}/services/${name}`)
    .catch((error) => (hasStatus(error, 404) ? undefined : refusal(error)));
  if (!service || (service.spec.selector && service.spec.type !== 'ExternalName')) return;
  throw new UsageError(`The Service ${name} selects no pods, so load could leave the lab. Give it a selector.`);
}

function generatorPod({ url, seconds, shape }: LoadRequest): object {
  return {
    metadata: { generateName: 'load-', labels: labelsFor(url) },
    spec: {
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 1,
      activeDeadlineSeconds: Math.ceil(seconds) + startSeconds,
      containers: [
        {
          name: 'load',
          image: workloadImage,
          imagePullPolicy: 'IfNotPresent',
          args: ['load', ...Object.entries({ url, ...shape }).map(([name, value]) => `--${name}=${value}`)],
        },
      ],
    },
  };
}

function refusal(error: unknown): never {
  if (error instanceof ApiError && error.status < 500) {
    throw new UsageError(`The cluster refused the load generator: ${error.message}. Put that right and try again.`);
  }
  throw new EnvironmentError(`The cluster does not answer (${messageOf(error)}). Bring it back with: scalelab up`);
}
