import { certFile, files, keyFile, serverUrl, serviceRange } from './layout.ts';
import { timings } from './pace.ts';
import type { Plan } from './plan.ts';

const etcdClientUrl = `unixs://${files.etcdClientSocket}`;
const etcdPeerUrl = `unixs://${files.etcdPeerSocket}`;

const controllers = [
  'clusterrole-aggregation',
  'cronjob',
  'daemonset',
  'deployment',
  'disruption',
  'endpoint',
  'endpointslice',
  'garbagecollector',
  'horizontalpodautoscaling',
  'job',
  'namespace',
  'podgc',
  'replicaset',
  'replicationcontroller',
  'resourcequota',
  'serviceaccount',
  'statefulset',
  'ttl-after-finished',
];

const asFlags = (values: Record<string, string | number | boolean>): string[] =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

const etcdTls = (side: '' | 'peer-'): Record<string, string | boolean> => ({
  [`${side}cert-file`]: certFile('etcd'),
  [`${side}key-file`]: keyFile('etcd'),
  [`${side}trusted-ca-file`]: certFile('ca'),
  [`${side}client-cert-auth`]: true,
});

export function etcdFlags({ disposable }: Plan): string[] {
  return asFlags({
    'data-dir': files.etcdData,
    'listen-client-urls': etcdClientUrl,
    'advertise-client-urls': etcdClientUrl,
    'listen-peer-urls': etcdPeerUrl,
    'initial-advertise-peer-urls': etcdPeerUrl,
    'initial-cluster': `default=${etcdPeerUrl}`,
    ...etcdTls(''),
    ...etcdTls('peer-'),
    'enable-grpc-gateway': false,
    // A lone member still waits out an election before it serves.
    'heartbeat-interval': 20,
    'election-timeout': 100,
    // etcd keeps this many writes in memory.
    'snapshot-count': 5000,
    'unsafe-no-fsync': disposable,
    logger: 'zap',
    'log-level': 'warn',
  });
}

export function apiServerFlags(port: number): string[] {
  return asFlags({
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'tls-cert-file': certFile('server'),
    'tls-private-key-file': keyFile('server'),
    'client-ca-file': certFile('ca'),
    'anonymous-auth': false,
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://kubernetes.default.svc.cluster.local',
    'service-account-key-file': certFile('tokens'),
    'service-account-signing-key-file': keyFile('tokens'),
    'etcd-servers': etcdClientUrl,
    'etcd-cafile': certFile('ca'),
    'etcd-certfile': certFile('proxy'),
    'etcd-keyfile': keyFile('proxy'),
    // The cache needs progress notifications that etcd 3.4 does not send.
    'watch-cache': false,
    'service-cluster-ip-range': serviceRange,
    'endpoint-reconciler-type': 'none',
    'egress-selector-config-file': files.egressConfig,
    'kubelet-preferred-address-types': 'InternalIP',
    'kubelet-certificate-authority': certFile('ca'),
    'kubelet-client-certificate': certFile('proxy'),
    'kubelet-client-key': keyFile('proxy'),
    'proxy-client-cert-file': certFile('proxy'),
    'proxy-client-key-file': keyFile('proxy'),
    // Pods get no token to mount, and no controller runs that would lift a new node's taint.
    'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition',
    'enable-priority-and-fairness': false,
    profiling: false,
  });
}

const clientFlags = {
  kubeconfig: files.adminConfig,
  'secure-port': 0,
  'leader-elect': false,
  'kube-api-qps': 100,
  'kube-api-burst': 200,
};

export function controllerManagerFlags({ pace }: Plan): string[] {
  return asFlags({
    ...clientFlags,
    controllers: controllers.join(','),
    'horizontal-pod-autoscaler-sync-period': `${timings[pace].sync}s`,
  });
}

export const schedulerFlags = (): string[] => asFlags(clientFlags);

/** Whatever the API server dials, etcd apart, it dials through the router: it can reach nothing outside the cluster. */
export const egressConfig = {
  apiVersion: 'apiserver.k8s.io/v1beta1',
  kind: 'EgressSelectorConfiguration',
  egressSelections: ['cluster', 'controlplane'].map((name) => ({
    name,
    connection: { proxyProtocol: 'HTTPConnect', transport: { uds: { udsName: files.router } } },
  })),
};

export function adminConfig(port: number): object {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'embedded', cluster: { server: serverUrl(port), 'certificate-authority': certFile('ca') } }],
    users: [{ name: 'admin', user: { 'client-certificate': certFile('admin'), 'client-key': keyFile('admin') } }],
    contexts: [{ name: 'embedded', context: { cluster: 'embedded', user: 'admin' } }],
    'current-context': 'embedded',
  };
}
