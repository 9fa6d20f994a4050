import { hasStatus } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { EnvironmentError } from '../../support/errors.ts';
import type { Share } from '../backend.ts';
import { managedKinds } from './ours.ts';

const needs = [
  ...managedKinds.flatMap(({ group, resource }) =>
    ['watch', 'create', 'delete'].map((verb) => ({ verb, group, resource })),
  ),
  { verb: 'get', group: '', resource: 'pods', subresource: 'log' },
  { verb: 'list', group: 'metrics.k8s.io', resource: 'pods' },
];

/** Says before the lab starts, and not halfway through it, what this cluster or this user lacks. It stores nothing. */
export async function checkRights(client: KubeClient, { namespace, context }: Share): Promise<void> {
  const refused: string[] = [];
  for (const need of needs) {
    const { status } = await client.create<{ status: { allowed: boolean } }>(
      '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      { spec: { resourceAttributes: { ...need, namespace } } },
    );
    const what = 'subresource' in need ? `${need.resource}/${need.subresource}` : need.resource;
    if (!status.allowed) refused.push(`${need.verb} ${[what, need.group].filter(Boolean).join('.')}`);
  }
  if (refused.length > 0) {
    const some = refused.length > 4 ? `${refused.slice(0, 3).join(', ')} and more` : refused.join(', ');
    throw new EnvironmentError(
      `In the namespace ${namespace}, the context ${context} may not ${some}. ` +
        "Check --namespace, or ask the cluster's owner for the role in tilt/class-rbac.yaml.",
    );
  }
  const lacks = {
    '/apis/autoscaling/v2': 'is older than Kubernetes 1.23, and has no autoscaling/v2',
    '/apis/metrics.k8s.io/v1beta1':
      'has no metrics-server, and scalelab installs none on a cluster that is not its own',
  };
  for (const [path, lack] of Object.entries(lacks)) {
    await client.get(path).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
      throw new EnvironmentError(`The cluster ${lack}. Ask its owner, or leave out --context to get a private one.`);
    });
  }
}
