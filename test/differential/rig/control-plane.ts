import { mkdir, writeFile } from 'node:fs/promises';
import type { Flags } from '../../../graders/model/index.ts';
import { readAccess } from '../../../runner/clusters/embedded/access.ts';
import { startApiServer } from '../../../runner/clusters/embedded/boot.ts';
import { issueCredentials } from '../../../runner/clusters/embedded/credentials.ts';
import {
  adminConfig,
  controllerManagerFlags,
  egressConfig,
  etcdFlags,
} from '../../../runner/clusters/embedded/flags.ts';
import { files } from '../../../runner/clusters/embedded/layout.ts';
import type { Component, Plan } from '../../../runner/clusters/embedded/plan.ts';
import { Supervisor } from '../../../runner/clusters/embedded/supervisor.ts';

/** These gates change nothing for an HPA that sets neither a tolerance nor a minimum of 0. */
class WithAlphaFields extends Supervisor {
  override run(component: Component, args: string[]) {
    const gates = component === 'etcd' ? [] : ['--feature-gates=HPAConfigurableTolerance=true,HPAScaleToZero=true'];
    super.run(component, [...args, ...gates]);
  }
}

/** etcd and the API server of the embedded cluster, in the current folder. Nothing else acts on the objects. */
export async function startControlPlane(plan: Plan) {
  await mkdir(files.logs);
  const supervisor = new WithAlphaFields(plan, undefined);
  await issueCredentials();
  supervisor.run('etcd', etcdFlags(plan));
  await writeFile(files.egressConfig, JSON.stringify(egressConfig));
  const access = await readAccess('.', await startApiServer(supervisor));

  async function startController(port: number, flags: Flags) {
    await writeFile(files.adminConfig, JSON.stringify(adminConfig(port)));
    supervisor.run('kube-controller-manager', [
      // Of a repeated flag the last one counts, but lists add up.
      ...controllerManagerFlags(plan).filter((flag) => !flag.startsWith('--controllers=')),
      '--controllers=horizontalpodautoscaling',
      '--kube-api-content-type=application/json',
      '--kube-api-qps=5000',
      '--kube-api-burst=5000',
      // Each pass that waits at the gate takes up a worker.
      '--concurrent-horizontal-pod-autoscaler-syncs=100',
      '--horizontal-pod-autoscaler-sync-period=50ms',
      `--horizontal-pod-autoscaler-tolerance=${flags.tolerance}`,
      `--horizontal-pod-autoscaler-downscale-stabilization=${flags.downscaleStabilization}s`,
      `--horizontal-pod-autoscaler-cpu-initialization-period=${flags.cpuInitializationPeriod}s`,
      `--horizontal-pod-autoscaler-initial-readiness-delay=${flags.initialReadinessDelay}s`,
    ]);
    setInterval(() => supervisor.check(), 500);
  }
  return { access, startController };
}
