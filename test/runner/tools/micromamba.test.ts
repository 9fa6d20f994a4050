import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { condaPlatform, toolsDir } from '../../../runner/tools/catalog.ts';
import { findMicromamba } from '../../../runner/tools/micromamba.ts';
import { withStaging } from '../../../runner/tools/staging.ts';

let cache = '';
vi.mock('../../../runner/support/paths.ts', () => ({ cacheDir: () => cache }));

beforeEach(() => {
  cache = mkdtempSync(join(tmpdir(), 'scalelab-micromamba-'));
  vi.stubEnv('PATH', join(cache, 'bin'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(cache, { recursive: true });
});

const program = '#!/bin/sh\necho 2.9.0\n';
const asset = `/2.9.0-0/micromamba-${condaPlatform()}`;

async function release(sendProgram: (response: ServerResponse) => void) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    if (url === `${asset}.sha256`) response.end(createHash('sha256').update(program).digest('hex'));
    else if (url === asset) response.writeHead(302, { location: '/storage' }).end();
    else sendProgram(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const report = vi.fn();
  const find = async (signal?: AbortSignal) => {
    let path = '';
    await withStaging(report, signal, async (staging) => {
      path = await findMicromamba({ staging, report, signal }, url);
    });
    return path;
  };
  return { find, requests, report };
}

test('the release is fetched once and runs', async () => {
  const { find, requests, report } = await release((response) => response.end(program));
  const path = await find();
  expect((await execa(path)).stdout).toBe('2.9.0');
  expect(report).toHaveBeenLastCalledWith({ label: 'Downloading micromamba', fraction: 1 });
  expect(await find()).toBe(path);
  expect(requests).toEqual([`${asset}.sha256`, asset, '/storage']);
});

test('a micromamba on the PATH is used instead', async () => {
  mkdirSync(join(cache, 'bin'));
  writeFileSync(join(cache, 'bin', 'micromamba'), program, { mode: 0o755 });
  const { find, requests } = await release((response) => response.end(program));
  expect(await find()).toBe('micromamba');
  expect(requests).toEqual([]);
});

test.each<[string, (response: ServerResponse) => void, RegExp]>([
  ['is altered', (response) => response.end(`${program}echo more\n`), /does not match its published checksum/],
  ['is missing', (response) => response.writeHead(404).end(), /could not be downloaded \(HTTP 404\)/],
  [
    'is cut off',
    (response) => response.writeHead(200, { 'content-length': program.length }).write('#!', () => response.destroy()),
    /could not be downloaded/,
  ],
])('a download that %s is refused, and nothing is kept', async (_, send, message) => {
  const { find } = await release(send);
  await expect(find()).rejects.toMatchObject({ exitCode: 3, message: expect.stringMatching(message) });
  expect(readdirSync(toolsDir())).toEqual([]);
});

test('a stalled download can be interrupted', async () => {
  const interrupt = new AbortController();
  const { find } = await release((response) => response.write('#!', () => interrupt.abort()));
  await expect(find(interrupt.signal)).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(toolsDir())).toEqual([]);
});
