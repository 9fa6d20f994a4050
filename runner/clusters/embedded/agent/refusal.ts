import type { V1Container } from '@kubernetes/client-node';
import { workloadImage } from '../../backend.ts';
import { isMetricsServer } from './metrics-stand-in.ts';

/** What `kubectl get pods` shows for a container that is refused. */
export const needsKind = 'NeedsKind';
export const useKind = 'For real containers, run the lab with --backend kind.';

/** Why the agent will not run a container, and what to do about it. Nothing if it will. */
export function refusalOf(spec: V1Container): string | undefined {
  const cause = isMetricsServer(spec) ? undefined : causeOf(spec);
  return cause && `The embedded cluster ${cause}. ${useKind}`;
}

function causeOf(spec: V1Container): string | undefined {
  if (spec.image !== workloadImage) return `runs only the image ${workloadImage}, not ${spec.image}`;
  if (spec.command?.length) return "cannot run a container's own command, only the image's program with args";
  if (spec.args?.some((arg) => arg.includes('\0'))) return 'cannot pass an argument that holds a NUL character';
  const { postStart, preStop } = spec.lifecycle ?? {};
  if (postStart || (preStop && !preStop.sleep)) return 'runs no lifecycle hook but a preStop sleep';
  for (const probe of [spec.startupProbe, spec.readinessProbe, spec.livenessProbe]) {
    const target = probe?.httpGet ?? probe?.tcpSocket;
    if (probe && !target) return 'runs httpGet and tcpSocket probes, not exec or grpc';
    if (target?.host) return 'probes only the pod itself, not another host';
  }
  return undefined;
}
