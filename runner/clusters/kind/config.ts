import type { Timing } from '../../../graders/recording/entries.ts';
import type { Pace } from '../backend.ts';

/** The Kubernetes 1.34.3 image that was built for kind 0.31.0. Only the digest names that build. */
const pinnedNodeImage = 'kindest/node:v1.34.3@sha256:08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48';

export const nodeImage = (): string => process.env.SCALELAB_NODE_IMAGE || pinnedNodeImage;

// A new pod's CPU counts after up to three of metrics-server's rounds (15 s each, 10 s at the fast pace).
// The rest of metricLag is the age of the kubelet's own figures, and room for a busy machine.
export const timings: Record<Pace, Timing> = {
  real: { sync: 15, metricLag: 70, podStart: 90 },
  fast: { sync: 2, metricLag: 45, podStart: 60 },
};

/** kind's configuration file. Its defaults give one node, and an API server on a free loopback port. */
export function clusterConfig(pace: Pace, disposable: boolean): string {
  // With one node there is nobody to elect, and a lease lost while a laptop sleeps would restart both.
  const alone = { 'leader-elect': 'false' };
  const patches = [
    {
      kind: 'ClusterConfiguration',
      // Much quicker to generate than RSA keys.
      featureGates: { PublicKeysECDSA: true },
      // Through its Service, the first call to a new metrics API beats kube-proxy's rule for it, and hangs for 5 s.
      apiServer: { extraArgs: { 'enable-aggregator-routing': 'true' } },
      controllerManager: {
        extraArgs: {
          ...alone,
          'horizontal-pod-autoscaler-sync-period': `${timings[pace].sync}s`,
          // At the default rate, making an account for each controller takes 5 s, and none works until all have one.
          'kube-api-qps': '200',
          'kube-api-burst': '400',
        },
      },
      scheduler: { extraArgs: alone },
      etcd: { local: { extraArgs: { 'unsafe-no-fsync': String(disposable) } } },
    },
    {
      kind: 'InitConfiguration',
      nodeRegistration: { kubeletExtraArgs: { 'housekeeping-interval': pace === 'fast' ? '2s' : '10s' } },
    },
  ];
  return JSON.stringify({
    kind: 'Cluster',
    apiVersion: 'kind.x-k8s.io/v1alpha4',
    kubeadmConfigPatches: patches.map((patch) => JSON.stringify(patch)),
  });
}

/**
 * As installed, CoreDNS often dials the API's Service before kube-proxy has set it up, then hangs for 30 s, and load
 * that starts meanwhile never finds the app. This patch has it dial the node instead.
 */
export const dnsPatch = JSON.stringify({
  spec: {
    replicas: 1,
    template: {
      spec: {
        containers: [
          {
            name: 'coredns',
            env: [
              { name: 'KUBERNETES_SERVICE_HOST', valueFrom: { fieldRef: { fieldPath: 'status.hostIP' } } },
              { name: 'KUBERNETES_SERVICE_PORT', value: '6443' },
            ],
            readinessProbe: { periodSeconds: 1, failureThreshold: 30 },
          },
        ],
      },
    },
  },
});
