import { conditionOf, type Hpa, hpaKind } from '../recording/objects.ts';
import type { Move } from '../scaling/moves.ts';
import { cpuSourceOf, readsMetric } from '../scaling/pass.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { type Settings, settingsFault } from '../scaling/settings.ts';
import { cpuRequestOf, nameOf, readyOf, replicasOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../verdict.ts';
import { whyNoFreshSamples, whyNoMetricsApi } from './metrics-api.ts';
import { whyNotReady, whyNoWorkload } from './workload.ts';

/** A move that no metric asked for. */
export function whyNotByMetric(move: Exclude<Move, { by: 'metric' }>, next: string): Cause {
  const change = `the count went from ${move.from} to ${move.to}`;
  if (move.by === 'hand') return failed('by-hand', `${change} by hand (${move.manager}), not by the HPA`, next);
  if (move.by === 'bounds') {
    return failed('by-bounds', `${change} to obey minReplicas or maxReplicas, and no metric asked for it`, next);
  }
  return inconclusive('unattributed', `${change}, and the recording does not show who changed it`, next);
}

const isSameGroup = (a?: string, b?: string): boolean => a === b || a?.split('/')[0] === b?.split('/')[0];

/** What is wrong with the workload's HPA as an object. */
export function autoscalerFault(scaling: Scaling, wanted: Settings): Cause | undefined {
  const { world, workload, hpas, target, lastMove, had } = scaling;
  if (!workload) return whyNoWorkload(scaling);
  if (replicasOf(workload) === 0) return whyNotReady(scaling);
  const [hpa, rival] = hpas;
  if (hpa && rival) {
    const seen = `the HPAs ${hpa.metadata.name} and ${rival.metadata.name} both claim ${nameOf(target)}, so neither acts`;
    return failed('two-autoscalers', seen, 'delete one of them');
  }
  if (hpa && !isSameGroup(hpa.spec.scaleTargetRef.apiVersion, workload.apiVersion)) {
    const seen = `the HPA ${hpa.metadata.name} looks for its target in another API group`;
    return failed('wrong-workload', seen, `set scaleTargetRef.apiVersion to ${workload.apiVersion}`);
  }
  if (hpa) return settingsFault(hpa, workload, wanted);
  const create = `create an HPA for ${nameOf(target)}`;
  // An HPA whose target exists belongs to something else.
  const stray = world.all<Hpa>(hpaKind).find(({ spec: { scaleTargetRef: ref } }) => !world.get(ref.kind, ref.name));
  if (stray) {
    const { kind, name } = stray.spec.scaleTargetRef;
    const next = `set its scaleTargetRef to kind ${target.kind} and name ${target.name}`;
    return failed('wrong-workload', `the HPA ${stray.metadata.name} targets the ${kind} ${name}`, next);
  }
  if (lastMove?.by === 'hand') return whyNotByMetric(lastMove, `${create}, and leave the count to it`);
  if (had.hpa)
    return failed('autoscaler-deleted', 'the HPA was deleted, which leaves the count as it was', `${create} again`);
  return notYet('no-autoscaler', `no HPA targets ${nameOf(target)}`, create);
}

export function requestFault({ workload, target, hpas }: Scaling): Cause | undefined {
  // A ContainerResource metric needs only its own container's request.
  const container = hpas[0]?.spec.metrics?.map(cpuSourceOf).find(Boolean)?.container;
  if (!workload || !Number.isNaN(cpuRequestOf(workload, container))) return undefined;
  const seen = `a container of ${nameOf(target)} has no CPU request, so its utilization cannot be worked out`;
  return failed('no-request', seen, 'set resources.requests.cpu on every container');
}

/** Why the HPA, though right as an object, has no figure to act on. */
export function whyNoReading(scaling: Scaling): Cause | undefined {
  const { world, workload, hpas, changedAt } = scaling;
  const [hpa] = hpas;
  if (!hpa || !workload) return undefined;
  if (readyOf(workload) === 0) return whyNotReady(scaling);
  if (readsMetric(hpa)) return undefined;
  const fault = requestFault(scaling) ?? whyNoMetricsApi(world);
  if (fault) return fault;
  const since = Math.max(...Object.values(changedAt), world.metricsChangedAt);
  if (!world.isPast(since, world.timing.metricLag + 2 * world.timing.sync + 10)) {
    return underway('no-reading-yet', 'the HPA has not read a metric yet, and shows <unknown>');
  }
  const active = conditionOf(hpa, 'ScalingActive');
  const seen = `the HPA cannot read its metric: ${active?.message ?? 'the controller has not looked at it'}`;
  const next = `read kubectl describe hpa ${hpa.metadata.name}`;
  const isLearners = active?.reason === 'AmbiguousSelector' || active?.message?.includes('missing request');
  if (isLearners) return failed('stray-pods', seen, next);
  return whyNoFreshSamples(scaling) ?? inconclusive('metrics-outage', seen, next);
}
