import type { Failed } from '../model/index.ts';
import { isResource } from './figures.ts';

export interface Fault {
  /** For a headline. */
  brief: string;
  cause: string;
  remedy: string;
}

/** Why a metric gives no count, and which object is at fault. */
export function faultOf({ metric, failure }: Failed): Fault {
  const { name } = metric;
  const source = isResource(metric) ? 'metrics-server' : 'the metrics adapter';
  const fault = (brief: string, cause: string, remedy: string): Fault => ({ brief, cause, remedy });
  switch (failure.cause) {
    case 'missing-request': {
      const owner = failure.container ? `container ${failure.container}` : 'the pod';
      return fault(
        `${owner} has no ${name} request`,
        `In ${failure.pod}, ${owner} has no ${name} request. One such pod breaks the whole metric, even if it is not counted.`,
        `Set resources.requests.${name} on ${owner}, or use a target that does not need it: an AverageValue, or another container.`,
      );
    }
    case 'zero-requests':
      return fault(
        `the pods request no ${name}`,
        `The ${name} requests add up to 0, so there is no percentage.`,
        `Set resources.requests.${name} above 0.`,
      );
    case 'no-pods':
      return fault(
        'no pod matches the selector',
        "No pod matches the target's selector.",
        'Find out why the target has no pods: kubectl describe shows its events.',
      );
    case 'no-ready-samples':
      return fault(
        `no Ready pod has a ${name} sample`,
        'Every sample belongs to a pod that is left out.',
        'One pod that stays Ready for a whole sample is enough. If none does, check the readiness probe.',
      );
    case 'no-samples':
      return fault(
        `no pod has a ${name} sample`,
        `No pod has a sample of ${name}${metric.container ? ` for a container named ${metric.container}` : ''}.`,
        `A new pod needs up to a minute for its first sample. After that, check ${metric.container ? "the container's name and " : ''}${source}.`,
      );
    case 'no-value':
      return fault(
        `${name} has no value`,
        `The metrics API gives no value for ${name}.`,
        `Check ${source}, and the name and selector of ${name}.`,
      );
    case 'no-target':
      return fault(
        `${name} has no usable target`,
        `Its target sets no field that ${metric.type} metrics read.`,
        `Give ${name} a target whose type and field agree.`,
      );
  }
}
