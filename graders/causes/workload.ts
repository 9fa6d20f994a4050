import { type Container, conditionOf, type Service } from '../recording/objects.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { isServedBy, nameOf, readyOf, replicasOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../verdict.ts';

export function whyNoWorkload({ world, target, had }: Scaling): Cause {
  const create =
    world.isShared || world.get('Namespace', world.namespace)
      ? `create ${nameOf(target)}`
      : `run kubectl create namespace ${world.namespace}, then create ${nameOf(target)}`;
  if (had.workload) return failed('workload-deleted', `${nameOf(target)} was deleted`, `${create} again`);
  return notYet('no-workload', `there is no ${nameOf(target)} in the namespace ${world.namespace}`, create);
}

/** An image for another processor, or a registry out of reach, is no mistake of the learner's. */
const machineFaults =
  /exec format error|no match for platform|dial tcp|proxyconnect|i\/o timeout|toomanyrequests|TLS handshake/i;

/** SIGTERM obeyed, SIGTERM unhandled, and the SIGKILL that follows it. */
const stoppedCodes = [0, 143, 137];

/** A liveness probe that keeps stopping a container. One on /healthz always answers, unless the machine is starved. */
function probeFault(scaling: Scaling): Cause | undefined {
  const pod = scaling.world.findUnreadyPod((candidate) => scaling.owns(candidate));
  const probeOf = (containers: Container[] = [], name: string): Container['livenessProbe'] =>
    containers.find((container) => container.name === name)?.livenessProbe;
  for (const { name, state, lastState } of pod?.status?.containerStatuses ?? []) {
    const { exitCode = -1, reason } = state?.terminated ?? lastState?.terminated ?? {};
    const probe = probeOf(pod?.spec.containers, name);
    const path = probe?.httpGet?.path;
    if (!path || path === '/healthz' || reason === 'OOMKilled' || !stoppedCodes.includes(exitCode)) continue;
    // A pod with an older probe is on its way out.
    if (JSON.stringify(probe) !== JSON.stringify(probeOf(scaling.workload?.spec.template.spec.containers, name)))
      continue;
    const seen = `the container ${name} keeps being restarted by its liveness probe on ${path}, before its CPU can be measured`;
    return failed('probe-fails', seen, 'point the probe at a path that answers under load, such as /healthz');
  }
  return undefined;
}

/** Why fewer pods are Ready than the workload asks for. */
export function whyNotReady(scaling: Scaling): Cause {
  const { world, target, workload, changedAt } = scaling;
  if (!workload) return whyNoWorkload(scaling);
  if (replicasOf(workload) === 0) {
    const seen = `${nameOf(target)} is scaled to 0, and an HPA never leaves 0`;
    return failed('zero-replicas', seen, `run kubectl scale ${nameOf(target)} --replicas=1`);
  }
  const killed = probeFault(scaling);
  if (killed) return killed;
  const count = `${readyOf(workload)} of ${replicasOf(workload)} pods are Ready`;
  if (!world.isPast(Math.max(changedAt.pods, changedAt.gap), world.timing.podStart)) return underway('starting', count);
  const refusal = conditionOf(workload, 'ReplicaFailure')?.message;
  if (refusal) return failed('pods-refused', `${count}: ${refusal}`, 'remove what refuses the pods');
  const pod = world.findUnreadyPod((candidate) => scaling.owns(candidate));
  const next = `see why with kubectl describe ${pod ? `pod/${pod.metadata.name}` : nameOf(target)}`;
  const scheduling = conditionOf(pod, 'PodScheduled');
  if (scheduling?.status === 'False') {
    return failed('unschedulable', `${count}, and no node takes the rest: ${scheduling.message}`, next);
  }
  const waiting = pod?.status?.containerStatuses?.find(({ state }) => state?.waiting)?.state?.waiting;
  if (waiting && waiting.reason !== 'ContainerCreating') {
    const ended = pod?.status?.containerStatuses?.map(({ lastState }) => lastState?.terminated?.message).find(Boolean);
    const why = ended ?? waiting.message ?? waiting.reason ?? '';
    return (machineFaults.test(why) ? inconclusive : failed)(
      'pod-broken',
      `${count}, and a container cannot run: ${why}`,
      next,
    );
  }
  return inconclusive('pods-not-ready', `${count} after ${world.timing.podStart} s`, next);
}

/** What keeps requests to a Service's port from reaching the workload, going by the objects alone. */
export function serviceFault({ world, target, workload }: Scaling, name: string, port?: number): Cause | undefined {
  const service = world.get<Service>('Service', name);
  if (!service)
    return failed('no-service', `there is no Service ${name}`, `use a Service in front of ${nameOf(target)}`);
  if (!workload || !isServedBy(workload, service)) {
    const seen = `the Service ${name} does not select the pods of ${nameOf(target)}`;
    return failed('wrong-selector', seen, "use a Service whose selector matches the pods' labels");
  }
  const offered = (service.spec.ports ?? []).filter((candidate) => port === undefined || candidate.port === port);
  const open = workload.spec.template.spec.containers.flatMap((container) => container.ports ?? []);
  const leadsToPods = ({ targetPort }: (typeof offered)[number]): boolean =>
    // Declaring a port is optional, so a number can be wrong only beside a declared one.
    (open.length === 0 && typeof targetPort === 'number') ||
    open.some(({ name: portName, containerPort }) => targetPort === portName || targetPort === containerPort);
  if (offered.some(leadsToPods)) return undefined;
  const seen = `the Service ${name} has no port${port ? ` ${port}` : ''} that leads to the pods' port`;
  return failed('wrong-port', seen, "correct the Service's port and targetPort");
}
