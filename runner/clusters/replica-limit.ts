import { hasStatus } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';

/** The node runs few of them, but the control plane keeps every Pending pod in memory. */
const mostReplicas = 1000;

const api = '/apis/admissionregistration.k8s.io/v1';
const metadata = { name: 'scalelab-replica-limit' };
const scalable = ['deployments', 'replicasets', 'statefulsets', 'replicationcontrollers'];

const policy = {
  matchConstraints: {
    resourceRules: [
      {
        operations: ['CREATE', 'UPDATE'],
        apiGroups: ['', 'apps', 'batch'],
        apiVersions: ['v1'],
        resources: ['jobs', ...scalable, ...scalable.map((resource) => `${resource}/scale`)],
      },
    ],
  },
  validations: [
    {
      expression: `object.spec.?replicas.or(object.spec.?parallelism).orValue(0) <= ${mostReplicas}`,
      message: `A lab cluster allows a workload at most ${mostReplicas} replicas, to spare your machine. Ask for fewer.`,
    },
  ],
};

/** Makes the API server refuse a replica count that would fill the learner's machine. */
export async function limitReplicas(client: KubeClient): Promise<void> {
  const specs = {
    validatingadmissionpolicies: policy,
    validatingadmissionpolicybindings: { policyName: metadata.name, validationActions: ['Deny'] },
  };
  for (const [resource, spec] of Object.entries(specs)) {
    await client.create(`${api}/${resource}`, { metadata, spec }).catch((error) => {
      if (!hasStatus(error, 409)) throw error;
    });
  }
}
