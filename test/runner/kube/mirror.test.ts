// A real API server cannot be made to go silent or to expire a watch on cue, so a local stand-in does it.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { KubeClient } from '../../../runner/kube/client.ts';
import { Mirror } from '../../../runner/kube/mirror.ts';
import { selfSigned } from '../../helpers/self-signed.ts';

const pod = (resourceVersion: string) => ({ metadata: { uid: 'a', resourceVersion } });
const event = (type: string, object: object) => `${JSON.stringify({ type, object })}\n`;

async function follow(onWatch: (response: ServerResponse, count: number) => void, listed = (_count: number) => '1') {
  const seen = { calls: [] as string[], watchedFrom: [] as (string | null)[], lists: 0 };
  const server = createServer(await selfSigned(), (request, response) => {
    const query = new URL(request.url ?? '', 'https://api').searchParams;
    if (query.has('watch')) return onWatch(response, seen.watchedFrom.push(query.get('resourceVersion')));
    const resourceVersion = listed(++seen.lists);
    response.end(JSON.stringify({ kind: 'PodList', metadata: { resourceVersion }, items: [pod(resourceVersion)] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cluster = { server: `https://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true };
  const contexts = [{ name: 'c', context: { cluster: 'c', user: 'u' } }];
  const users = [{ name: 'u', user: {} }];
  const client = new KubeClient(
    JSON.stringify({ clusters: [{ name: 'c', cluster }], contexts, users, 'current-context': 'c' }),
  );
  const stop = new AbortController();
  const note = (text: string) => void seen.calls.push(text);
  const handlers = {
    listed: ([first]) => note(`listed ${first.kind} ${first.metadata.resourceVersion}`),
    changed: ({ metadata }) => note(`changed ${metadata.resourceVersion}`),
    deleted: () => note('deleted'),
    lost: (reason) => note(`lost: ${reason}`),
  };
  new Mirror(client, '/api/v1/pods', handlers, { signal: stop.signal, watchSeconds: 2, graceMs: 1000 });
  onTestFinished(() => {
    stop.abort();
    server.closeAllConnections();
    server.close();
  });
  await expect.poll(() => seen.watchedFrom.length, { timeout: 20_000 }).toBeGreaterThan(1);
  return seen;
}

test('a watch that the server times out resumes from its last version with no gap, and repeats are dropped', async () => {
  const seen = await follow((response) => {
    response.write(event('MODIFIED', pod('2')).repeat(2));
    setTimeout(() => response.end(), 1900);
  });
  expect(seen).toEqual({ calls: ['listed Pod 1', 'changed 2'], watchedFrom: ['1', '2'], lists: 1 });
});

test.each([
  ['silent', (response) => response.flushHeaders(), 'the watch went silent'],
  ['cut', (response) => response.end(), 'the watch was cut'],
])('a watch that is %s is a gap until the next list', async (_, fault, reason) => {
  const seen = await follow((response, count) => (count === 1 ? fault(response) : response.flushHeaders()));
  expect(seen.calls).toEqual(['listed Pod 1', `lost: ${reason}`, 'listed Pod 1']);
});

test.each([
  ['inside the stream', (response) => response.end(event('ERROR', { code: 410 }))],
  ['as the status', (response) => response.writeHead(410).end()],
])('410 %s relists, and is a gap only if something changed', async (_, expire) => {
  const onWatch = (response, count) => (count === 1 ? expire(response) : response.flushHeaders());
  expect((await follow(onWatch)).calls).toEqual(['listed Pod 1']);
  const changed = await follow(onWatch, String);
  expect(changed.calls).toEqual(['listed Pod 1', 'lost: the watch expired', 'listed Pod 2']);
  expect(changed.watchedFrom).toEqual(['1', '2']);
});
