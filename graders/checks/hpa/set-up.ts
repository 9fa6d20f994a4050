import { autoscalerFault, requestFault } from '../../causes/autoscaler.ts';
import { whyNoMetricsApi } from '../../causes/metrics-api.ts';
import { whyNoLoad } from '../../causes/no-load.ts';
import { serviceFault, whyNotReady, whyNoWorkload } from '../../causes/workload.ts';
import { isTrue } from '../../recording/objects.ts';
import type { World } from '../../recording/world.ts';
import type { Scaling } from '../../scaling/scaling.ts';
import type { Settings } from '../../scaling/settings.ts';
import { nameOf, readyOf } from '../../scaling/target.ts';
import { inconclusive, notYet, passed, underway } from '../../verdict.ts';
import { plural } from '../../wording.ts';
import type { Check } from '../check.ts';

export function nodeReady(world: World): Check {
  if (world.isShared) {
    const answers = passed(`the API server answers in the namespace ${world.namespace}`);
    return { kinds: ['Pod'], expected: 'a cluster that answers', judge: () => answers };
  }
  return {
    kinds: ['Node'],
    expected: 'a cluster with a Ready node',
    judge() {
      const node = world.all('Node').find((candidate) => isTrue(candidate, 'Ready'));
      if (node) return passed(`the API server answers, and the node ${node.metadata.name} is Ready`);
      if (!world.isPast(world.metricsChangedAt, world.timing.podStart))
        return underway('starting', 'no node is Ready yet');
      return inconclusive('no-node', 'no node is Ready', 'run scalelab down, and start again');
    },
  };
}

export function metricsServed(world: World): Check {
  return {
    kinds: ['Pod'],
    expected: 'the metrics API serves a sample',
    judge: () => whyNoMetricsApi(world) ?? passed('metrics.k8s.io answers with samples'),
  };
}

export function serving(scaling: Scaling): Check {
  const { target, world, kinds } = scaling;
  return {
    kinds,
    expected: `${nameOf(target)} has a Ready pod with a CPU request, behind the Service ${target.name}`,
    judge() {
      const { workload } = scaling;
      if (!workload || readyOf(workload) === 0) return whyNotReady(scaling);
      if (!world.get('Service', target.name)) {
        return notYet(
          'no-service',
          `there is no Service ${target.name}`,
          `run kubectl expose ${nameOf(target)} --port=80 --target-port=8080`,
        );
      }
      const fault = requestFault(scaling) ?? serviceFault(scaling, target.name);
      return fault ?? passed(`${nameOf(target)} has ${plural(readyOf(workload), 'Ready pod')} behind its Service`);
    },
  };
}

export function autoscaled(scaling: Scaling, wanted: Required<Settings>): Check {
  const settings = `${wanted.min} to ${wanted.max} replicas at ${wanted.cpu}% CPU, with a ${wanted.window} s scale-down window`;
  return {
    kinds: scaling.kinds,
    expected: `an HPA keeps ${nameOf(scaling.target)} at ${settings}`,
    judge: () =>
      autoscalerFault(scaling, wanted) ?? passed(`the HPA ${scaling.hpas[0]?.metadata.name} asks for ${settings}`),
  };
}

export function underLoad(scaling: Scaling): Check {
  const name = nameOf(scaling.target);
  return {
    kinds: scaling.kinds,
    expected: `requests keep arriving at the pods of ${name}`,
    judge() {
      if (!scaling.workload) return whyNoWorkload(scaling);
      return (
        whyNoLoad(scaling) ??
        passed(`at least ${Math.round(scaling.load?.peakRate ?? 0)} requests a second reach ${name}`)
      );
    },
  };
}
