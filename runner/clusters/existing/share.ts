import { ApiError } from '../../kube/api-error.ts';
import { KubeClient } from '../../kube/client.ts';
import { EnvironmentError, ExplainedError, messageOf } from '../../support/errors.ts';
import type { Share } from '../backend.ts';
import { kubeconfigFor } from '../kubeconfig.ts';

export async function withClient<T>(share: Share, work: (client: KubeClient) => Promise<T>): Promise<T> {
  const client = new KubeClient(kubeconfigFor(share.access, share.namespace));
  try {
    return await work(client);
  } catch (error) {
    if (error instanceof ExplainedError) throw error;
    const what = error instanceof ApiError ? 'refused' : 'does not answer';
    const next = `Check it with: kubectl --context ${share.context} -n ${share.namespace} get pods`;
    throw new EnvironmentError(`The cluster at ${share.access.server} ${what} (${messageOf(error)}). ${next}`);
  } finally {
    client.close();
  }
}
