import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1HTTPGetAction, V1Probe } from '@kubernetes/client-node';
import { messageOf } from '../../../support/errors.ts';

export interface ProbeTarget {
  socketAt(port: number | string): string | undefined;
  /** When the container started, by `performance.now()`. */
  startedAt: number;
  /** Aborts when it ends. */
  signal: AbortSignal;
}

const eager = { firstMs: 20, longestMs: 1000 };

/** Yields true or false each time that a probe's results reach its threshold for success or failure. */
export async function* verdicts(
  probe: V1Probe,
  target: ProbeTarget,
  onFailure: (why: string) => void,
): AsyncGenerator<boolean> {
  const { initialDelaySeconds = 0, periodSeconds = 10, successThreshold = 1, failureThreshold = 3 } = probe;
  const periodMs = periodSeconds * 1000;
  // Longer waits would overflow a timer, which would then fire at once.
  const wait = (ms: number): Promise<boolean> =>
    sleep(Math.min(Math.max(ms, 0), 2 ** 31 - 1), true, { signal: target.signal }).catch(() => false);

  let pauseMs = target.startedAt + initialDelaySeconds * 1000 - performance.now();
  // Until the first success we ask more often than the period, so that a pod is Ready as soon as it can be.
  // Those extra attempts count only when they succeed.
  let eagerMs: number | undefined = eager.firstMs;
  let countsFrom = performance.now() + (pauseMs > 0 ? pauseMs : periodMs);
  let streak = { passed: false, length: 0 };
  while (await wait(pauseMs)) {
    const failure = await attempt(probe, target);
    if (target.signal.aborted) return;
    const passed = failure === undefined;
    eagerMs = passed ? undefined : eagerMs && Math.min(eagerMs * 2, eager.longestMs);
    pauseMs = eagerMs ?? periodMs;
    if (eagerMs && performance.now() < countsFrom) continue;
    countsFrom += periodMs;
    if (!passed) onFailure(failure);
    streak = { passed, length: streak.passed === passed ? streak.length + 1 : 1 };
    if (streak.length === (passed ? successThreshold : failureThreshold)) yield passed;
  }
}

/** Resolves to why the probe failed, or to nothing. */
async function attempt(
  { httpGet, tcpSocket, timeoutSeconds = 1 }: V1Probe,
  target: ProbeTarget,
): Promise<string | undefined> {
  const port = (httpGet ?? tcpSocket)?.port ?? 0;
  const socket = target.socketAt(port);
  if (!socket) return `connection refused: nothing listens on port ${port}`;
  const timeout = AbortSignal.timeout(Math.min(timeoutSeconds, 3600) * 1000);
  try {
    if (httpGet) return await get(httpGet, socket, timeout);
    const connection = connect(socket);
    await once(connection, 'connect');
    connection.destroy();
    return undefined;
  } catch (error) {
    return timeout.aborted ? `no answer within ${timeoutSeconds} s` : messageOf(error);
  }
}

function get(
  { scheme, path = '/', httpHeaders = [] }: V1HTTPGetAction,
  socketPath: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const headers = Object.fromEntries(httpHeaders.map(({ name, value }) => [name, value]));
  // Like the kubelet, a probe does not verify certificates.
  const options = {
    socketPath,
    path: path.replace(/^\/?/, '/'),
    headers,
    signal,
    agent: false,
    rejectUnauthorized: false,
  };
  return new Promise((resolve, reject) => {
    (scheme === 'HTTPS' ? https : http)
      .get(options, (response) => {
        const code = response.resume().statusCode ?? 0;
        resolve(code >= 200 && code < 400 ? undefined : `HTTP probe failed with statuscode: ${code}`);
      })
      .on('error', reject);
  });
}
