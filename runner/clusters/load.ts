import { setTimeout as sleep } from 'node:timers/promises';
import { generatorLabel } from '../../graders/recording/entries.ts';
import type { Pod } from '../../graders/recording/objects.ts';
import { ApiError, type KubeClient } from '../kube/client.ts';
import { followLog, parseReport } from '../kube/reports.ts';
import { EnvironmentError, ExplainedError, exitCodes, messageOf, UsageError } from '../support/errors.ts';
import { workloadImage } from './backend.ts';
import { adapt } from './existing/adapt.ts';

export interface LoadRequest {
  url: string;
  rate: number;
  seconds: number;
  isShared: boolean;
}

const startSeconds = 90;
/** A Service can take a few seconds to reach a pod that has only just become Ready. */
const silentReports = 10;
const podsIn = (namespace: string): string => `/api/v1/namespaces/${namespace}/pods`;

export async function stopLoad(client: KubeClient, namespace: string): Promise<void> {
  const query = new URLSearchParams({ labelSelector: `${generatorLabel.key}=${generatorLabel.value}` });
  await client.delete(`${podsIn(namespace)}?${query}`).catch(refusal);
}

/** Starts a generator pod, and resolves once its requests are being answered. */
export async function startLoad(client: KubeClient, namespace: string, request: LoadRequest): Promise<void> {
  const manifest = request.isShared ? adapt(generatorPod(request)) : generatorPod(request);
  const pod = (await client.create<Pod>(podsIn(namespace), manifest).catch(refusal)).metadata.name;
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

function generatorPod({ url, rate, seconds }: LoadRequest): object {
  return {
    metadata: { generateName: 'load-', labels: { [generatorLabel.key]: generatorLabel.value } },
    spec: {
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 1,
      activeDeadlineSeconds: seconds + startSeconds,
      containers: [
        {
          name: 'load',
          image: workloadImage,
          imagePullPolicy: 'IfNotPresent',
          args: ['load', `--url=${url}`, `--rate=${rate}`, `--seconds=${seconds}`],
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
