import { Agent, request } from 'node:https';
import { connect } from 'node:tls';
import { podName, podNamespace } from '../host.ts';
import { open } from '../service.ts';
import { type MetricName, parseLabels } from './figure.ts';

const adapterAddress = { hostname: 'scalelab-adapter.kube-system.svc.cluster.local', port: 443, path: '/figure' };
const timeoutMs = 3000;

/** Returns a function that sends the adapter this pod's latest value. Without labels, the pod publishes nothing. */
export function publisher(metric: MetricName, labels: string | undefined): (value: number) => void {
  if (labels === undefined) return () => {};
  parseLabels(labels);
  const about = { namespace: podNamespace(), pod: podName(), metric, labels };
  // One lasting connection: a handshake each second would show in the pod's CPU.
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  agent.createConnection = (_, done): undefined => {
    open(adapterAddress, AbortSignal.timeout(timeoutMs)).then(
      // The adapter makes up its own certificate.
      (socket) => done?.(null, connect({ socket, rejectUnauthorized: false })),
      (error) => done?.(error, undefined as never),
    );
  };
  let isSending = false;
  return (value) => {
    if (isSending) return;
    isSending = true;
    const path = `${adapterAddress.path}?${new URLSearchParams({ ...about, value: String(value) })}`;
    request({ ...adapterAddress, path, method: 'PUT', agent, signal: AbortSignal.timeout(timeoutMs) })
      .on('response', (response) => response.resume())
      // The next value tries again, and meanwhile the HPA reports the metric as missing.
      .on('error', () => {})
      .on('close', () => {
        isSending = false;
      })
      .end();
  };
}
