import type { ServerResponse } from 'node:http';
import { ApiError } from '../../../kube/api-error.ts';
import { now } from './clock.ts';
import type { Line, Log } from './log.ts';
import type { Pods } from './pods.ts';
import { useKind } from './refusal.ts';
import type { Handler } from './serve.ts';

const unreadLimitBytes = 4_000_000;

/** The part of the kubelet's API that the agent has: logs. */
export function kubeletApi(pods: Pods): Handler {
  return ({ pathname, searchParams }, response) => {
    const [, verb, namespace, podName, name] = pathname.split('/');
    if (verb !== 'containerLogs') {
      throw new ApiError(400, `The embedded cluster serves logs, but not exec, attach or port-forward. ${useKind}`);
    }
    const container = pods.named(namespace, podName)?.containers.find(({ spec }) => spec.name === name);
    const subject = `container "${name}" in pod "${podName}"`;
    const previous = searchParams.get('previous') === 'true';
    const log = previous ? container?.previousLog : container?.log;
    if (log) return sendLog(log, searchParams, response);
    if (previous) throw new ApiError(400, `previous terminated ${subject} not found`);
    const { reason = 'ContainerCreating', message } = container?.status().state?.waiting ?? {};
    throw new ApiError(400, `${subject} is waiting to start: ${message ?? reason}`);
  };
}

function sendLog(log: Log, options: URLSearchParams, response: ServerResponse): void {
  const number = (name: string): number => Number(options.get(name) ?? Number.POSITIVE_INFINITY);
  const since = Date.parse(options.get('sinceTime') ?? '') || now().getTime() - number('sinceSeconds') * 1000;
  let bytesLeft = number('limitBytes');

  const send = ({ at, text }: Line): void => {
    if (at.getTime() < since || response.writableEnded) return;
    const stamp = options.get('timestamps') === 'true' ? `${at.toISOString().replace('Z', '000000Z')} ` : '';
    const bytes = Buffer.from(`${stamp}${text}\n`).subarray(0, bytesLeft);
    bytesLeft -= bytes.length;
    response.write(bytes);
    if (bytesLeft === 0) response.end();
    else if (response.writableLength > unreadLimitBytes) response.destroy();
  };
  const end = (): void => void response.end();

  response.writeHead(200, { 'content-type': 'text/plain' }).flushHeaders();
  log.lines.slice(Math.max(0, log.lines.length - number('tailLines'))).forEach(send);
  if (log.ended || options.get('follow') !== 'true') end();
  else {
    log.on('line', send).on('end', end);
    response.on('close', () => log.off('line', send).off('end', end));
  }
}
