import { expect, test } from 'vitest';
import { recordable, redacted } from '../../../runner/recorder/redact.ts';

test.each([
  { kind: 'Secret', data: { a: 'hunter2' }, stringData: { a: 'hunter2' }, metadata: { annotations: { a: 'hunter2' } } },
  { metadata: { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2' } } },
  {
    env: ['DB_PASSWORD', 'GITHUB_TOKEN_2', 'apiKey', 'KEY', 'Authorization'].map((name) => ({
      name,
      value: 'hunter2',
    })),
  },
  { env: [{ name: 'DATABASE', value: 'postgres://me:hunter2@db/app' }] },
  { args: ['--password=hunter2', '--api-key', 'hunter2', 'run --token hunter2', 'http://a/?token=hunter2'] },
  {
    data: { 'tls.key': 'hunter2', config: 'a: 1\npassword: "x hunter2"', pem: '-----BEGIN PRIVATE KEY-----\nhunter2' },
  },
  { binaryData: { store: 'hunter2' } },
])('%j loses its credential', (fields) => {
  expect(JSON.stringify(recordable({ kind: 'Thing', metadata: {}, ...fields }))).not.toContain('hunter2');
});

test('what checks need stays', () => {
  const spec = {
    selector: { token: 'a' },
    env: [
      { name: 'VERSION', value: '2' },
      { name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } },
    ],
    volumes: [{ secret: { secretName: 'db' } }],
    topologyKey: 'zone',
    args: ['load', '--url', 'http://hello:80/a'],
  };
  expect(redacted(spec)).toEqual(spec);
});
