import type { Pod } from '../recording/objects.ts';
import type { World } from '../recording/world.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { nameOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../verdict.ts';
import { seconds } from '../wording.ts';

const readLog = 'read kubectl -n kube-system logs deployment/metrics-server';

const untrusted = failed(
  'kubelet-untrusted',
  "metrics-server does not trust the kubelet: its log has an x509 error, because the kubelet's certificate has no IP SANs",
  'add --kubelet-insecure-tls to its args, which is fit only for a lab',
);

/** Why the metrics API serves no sample at all. */
export function whyNoMetricsApi(world: World): Cause | undefined {
  const { metrics, metricsChangedAt, timing } = world;
  if (metrics?.type === 'metrics' && (metrics.nodes || metrics.pods.length > 0)) return undefined;
  if (metrics?.server?.distrustsKubelet) return untrusted;
  const hasTime = !world.isPast(metricsChangedAt, timing.podStart + timing.metricLag);
  // An API server that has just restarted can answer 404 for an API that is installed.
  const mayReturn = hasTime && world.metricsInstalledAt !== undefined;
  if (metrics?.type === 'no-metrics' && !metrics.installed && !mayReturn) {
    return notYet('no-metrics-api', 'nothing serves metrics.k8s.io', 'install metrics-server');
  }
  if (hasTime) return underway('metrics-starting', 'the metrics API has no sample yet');
  const answer = metrics?.type === 'no-metrics' ? `answers "${metrics.reason}"` : 'has no samples';
  return inconclusive('metrics-outage', `the metrics API ${answer}`, readLog);
}

/** The same, when the API was broken on purpose and is the learner's to repair. */
export function whyMetricsBroken(world: World): Cause | undefined {
  if (world.metrics?.type === 'no-metrics' && !world.metrics.installed) {
    return failed('no-metrics-api', 'no APIService serves metrics.k8s.io', "apply metrics-server's manifest");
  }
  const cause = whyNoMetricsApi(world);
  return cause?.status === 'inconclusive' ? failed('metrics-broken', cause.seen, cause.next) : cause;
}

/** Why an API that answers tells nothing of the workload as it is now. Ask once its pods have had time for a sample. */
export function whyNoFreshSamples(scaling: Scaling): Cause | undefined {
  const { world, target } = scaling;
  if (world.metrics?.type !== 'metrics') return undefined;
  const next = "check the kubelet's --housekeeping-interval, which should be 15 s or less: the cluster is at fault";
  if (!world.metrics.pods.some(({ pod }) => scaling.owns(world.get<Pod>('Pod', pod)))) {
    return inconclusive(
      'no-pod-samples',
      `the metrics API answers, but has no sample for the pods of ${nameOf(target)}`,
      next,
    );
  }
  const since = Math.max(world.samplesAdvancedAt, world.metricsChangedAt);
  if (!world.isPast(since, world.timing.metricLag)) return undefined;
  const seen = `the metrics API serves old samples: their timestamps have not advanced for ${seconds(world.now - since)}`;
  return inconclusive('stale-samples', seen, next);
}
