import { readFile } from 'node:fs/promises';
import { get } from 'node:https';
import { join } from 'node:path';
import type { Access } from '../backend.ts';
import { certFile, keyFile, serverUrl } from './layout.ts';

export async function readAccess(dir: string, port: number): Promise<Access> {
  const read = (file: string): Promise<string> => readFile(join(dir, file), 'utf8');
  const [ca, cert, key] = await Promise.all([read(certFile('ca')), read(certFile('admin')), read(keyFile('admin'))]);
  return { server: serverUrl(port), ca, cert, key };
}

/** Whether the API server answers a GET with 200 before the signal aborts. */
export function answers({ server, ...tls }: Access, path: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    get(`${server}${path}`, { ...tls, signal, agent: false }, (response) => {
      resolve(response.resume().statusCode === 200);
    }).on('error', () => resolve(false));
  });
}
