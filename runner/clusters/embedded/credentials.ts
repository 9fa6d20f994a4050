import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as x509 from '@peculiar/x509';
import { certFile, files, type Identity, keyFile, nodeAddress, proxyName } from './layout.ts';

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const yearMs = 365 * 24 * 3600 * 1000;

const client = (): x509.Extension[] => [new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth])];
const serverAt = (type: 'ip' | 'dns', value: string): x509.Extension[] => [
  new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
  new x509.SubjectAlternativeNameExtension([{ type, value }]),
];

const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
  webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);

/** Writes all of a cluster's keys and certificates, or none. The authority's own key is not kept. */
export async function issueCredentials(): Promise<void> {
  const draft = `${files.keys}.draft`;
  await mkdir(draft, { recursive: true, mode: 0o700 });
  const save = (file: string, pem: string | Buffer): Promise<void> =>
    writeFile(join(draft, basename(file)), pem, { mode: 0o600, flush: true });

  const issuer = 'CN=scalelab';
  const authority = await newKeys();
  const certify = async (
    identity: Identity,
    keys: webcrypto.CryptoKeyPair,
    subject: string,
    extensions: x509.Extension[],
  ): Promise<void> => {
    const certificate = await x509.X509CertificateGenerator.create({
      subject,
      issuer,
      extensions,
      // Valid in the past too, in case the clock is set back.
      notBefore: new Date(Date.now() - yearMs),
      notAfter: new Date(Date.now() + 10 * yearMs),
      publicKey: keys.publicKey,
      signingKey: authority.privateKey,
      signingAlgorithm: algorithm,
    });
    await save(certFile(identity), `${certificate.toString('pem')}\n`);
  };
  const issue = async (identity: Identity, subject: string, extensions: x509.Extension[]): Promise<void> => {
    const keys = await newKeys();
    await save(keyFile(identity), KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }));
    await certify(identity, keys, subject, extensions);
  };

  await Promise.all([
    certify('ca', authority, issuer, [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ]),
    issue('server', 'CN=api', serverAt('ip', '127.0.0.1')),
    issue('agent', 'CN=agent', serverAt('ip', nodeAddress)),
    issue('etcd', 'CN=etcd', serverAt('dns', files.etcdClientSocket.replace(':0', ''))),
    issue('admin', 'CN=admin, O=system:masters', client()),
    issue('proxy', `CN=${proxyName}`, client()),
    issue('tokens', 'CN=tokens', client()),
  ]);
  await rename(draft, files.keys);
}
