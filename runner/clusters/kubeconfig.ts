import { join } from 'node:path';
import type { Access, SharedAccess } from './backend.ts';

export const kubeconfigIn = (dir: string): string => join(dir, 'kubeconfig');

const base64 = (pem: string): string => Buffer.from(pem).toString('base64');

function entriesOf(access: Access | SharedAccess): { cluster: object; user: object } {
  if ('user' in access) return access;
  return {
    cluster: { server: access.server, 'certificate-authority-data': base64(access.ca) },
    user: { 'client-certificate-data': base64(access.cert), 'client-key-data': base64(access.key) },
  };
}

/** A kubeconfig that knows this cluster and no other. */
export function kubeconfigFor(access: Access | SharedAccess, namespace: string): string {
  const { cluster, user } = entriesOf(access);
  const name = 'scalelab';
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    'current-context': name,
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
