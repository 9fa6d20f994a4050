// Lab 05 in plain kubectl. Every wait is a watch, so none of the time is polling.
import { execa } from 'execa';
import { workloadImage } from '../../runner/clusters/backend.ts';
import { toolPath } from '../../runner/tools/install.ts';

export type Kubectl = (...args: string[]) => Promise<unknown>;

/** `env` names the kubeconfig, and `cwd` holds the lab's manifests. */
export const kubectlIn =
  (cwd: string, env: Record<string, string>, cancelSignal: AbortSignal): Kubectl =>
  (...args) =>
    execa(toolPath('kubectl'), args, { cwd, env, cancelSignal });

export const until = (kubectl: Kubectl, object: string, path: string, value?: string | number): Promise<unknown> =>
  kubectl('wait', object, '--timeout=600s', `--for=jsonpath={${path}}${value === undefined ? '' : `=${value}`}`);

export async function reachFirstReading(kubectl: Kubectl): Promise<void> {
  await kubectl('apply', '-f', 'metrics-server.yaml', '-f', 'app.yaml', '-f', 'hpa.yaml');
  await until(kubectl, 'hpa/hello', '.status.currentMetrics[0].resource.current.averageUtilization');
}

/** Sends the load of `load.sh` for 90 s, or with `stopEarly` until the HPA holds at its maximum. */
export async function scaleUpAndDown(kubectl: Kubectl, stopEarly: boolean): Promise<void> {
  const load = ['load', '--url=http://hello', '--rate=40', '--seconds=90'];
  await kubectl('run', 'load', `--image=${workloadImage}`, '--restart=Never', '--', ...load);
  await until(kubectl, 'deployment/hello', '.status.readyReplicas', 4);
  await until(kubectl, 'hpa/hello', '.status.currentReplicas', 4);
  await until(kubectl, 'hpa/hello', '.status.conditions[?(@.type=="ScalingLimited")].reason', 'TooManyReplicas');
  if (stopEarly) await kubectl('delete', 'pod/load', '--now', '--wait=false');
  await until(kubectl, 'deployment/hello', '.spec.replicas', 1);
  await kubectl('delete', '-f', 'hpa.yaml', '-f', 'app.yaml');
}
