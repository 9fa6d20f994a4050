import { join } from 'node:path';
import type { Access } from './backend.ts';

export const kubeconfigIn = (dir: string): string => join(dir, 'kubeconfig');

const base64 = (pem: string): string => Buffer.from(pem).toString('base64');

/** A kubeconfig that knows this cluster and no other. */
export function kubeconfigFor({ server, ca, cert, key }: Access, namespace: string): string {
  const name = 'scalelab';
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: { server, 'certificate-authority-data': base64(ca) } }],
    users: [{ name, user: { 'client-certificate-data': base64(cert), 'client-key-data': base64(key) } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    'current-context': name,
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
