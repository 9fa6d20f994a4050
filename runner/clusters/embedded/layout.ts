/**
 * What is in a cluster's folder. The host and its children run in that folder and use these paths as they are:
 * a socket's path is limited to about 100 bytes, which an absolute one could exceed.
 */
export const files = {
  state: 'host.json',
  logs: 'logs',
  keys: 'keys',
  etcdData: 'etcd',
  // etcd wants a host and a port, and makes a socket file of that name.
  etcdClientSocket: 'etcd-client:0',
  etcdPeerSocket: 'etcd-peer:0',
  adminConfig: 'admin.conf',
  egressConfig: 'egress.json',
  sockets: 'sockets',
  router: 'sockets/router',
  kubelet: 'sockets/kubelet',
} as const;

export type Identity = 'ca' | 'server' | 'admin' | 'proxy' | 'agent' | 'tokens' | 'etcd';

export const certFile = (identity: Identity): string => `${files.keys}/${identity}.crt`;
export const keyFile = (identity: Identity): string => `${files.keys}/${identity}.key`;
export const logFile = (program: string): string => `${files.logs}/${program}.log`;

export const serverUrl = (port: number): string => `https://127.0.0.1:${port}`;

/** The name in the certificate that the API server shows to the agent. */
export const proxyName = 'kube-apiserver';

// The node's and the pods' addresses are only names, which the router maps to sockets. They come from the range
// that is reserved for documentation, because Kubernetes refuses loopback addresses in endpoints.
export const nodeName = 'scalelab';
export const nodeAddress = '192.0.2.1';
export const podAddresses = Array.from({ length: 245 }, (_, index) => `192.0.2.${index + 10}`);
export const kubeletPort = 10250;
export const serviceRange = '127.2.0.0/24';
