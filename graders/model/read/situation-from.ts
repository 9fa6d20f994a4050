import { type Hpa, hpaKind, type KubeObject, type LabelSelector, type Pod, selects } from '../../recording/objects.ts';
import { defaultFlags, type PodState, type Situation } from '../situation.ts';
import { type PodMetrics, podFrom, sampleFrom, secondsAt } from './pods.ts';
import { specFrom } from './spec.ts';
import { targetOf } from './target.ts';
import { type CustomValue, customValues, type ExternalValue, externalValue } from './values.ts';

/** An object as the API sends it. MetricValueList and ExternalMetricValueList come whole; other lists, item by item. */
export interface ApiObject {
  kind: string;
  metadata?: { name?: string; namespace?: string };
  items?: unknown[] | null;
}

/**
 * What the controller would see of an autoscaling/v2 HPA among these objects, with the default flags.
 * `now` is in seconds since the epoch. It defaults to the time of the newest sample, or else the newest pod start.
 */
export function situationFrom(objects: readonly ApiObject[], hpa: Hpa, now?: number): Situation {
  const { namespace } = hpa.metadata;
  const local = objects.filter(
    ({ metadata }) => metadata?.name && (!namespace || (metadata.namespace ?? namespace) === namespace),
  ) as KubeObject[];
  const ofKind = <T>(kind: string): T[] => local.filter((object) => object.kind === kind) as T[];
  const spec = specFrom(hpa.spec);
  const { scale, selector } = targetOf(local, hpa) ?? {};
  const allPods = new Map(ofKind<Pod>('Pod').map((pod) => [pod.metadata.name, pod]));
  const selected = [...allPods.values()].filter((pod) => isSelected(selector, pod));
  const samples = new Map(ofKind<PodMetrics>('PodMetrics').map((sample) => [sample.metadata.name, sample]));

  const custom = listsOf<CustomValue>(objects, 'MetricValueList').flat();
  const external = listsOf<ExternalValue>(objects, 'ExternalMetricValueList');
  const readings = spec.metrics.map((metric) => customValues(custom, metric, namespace));
  const pods = selected.map((pod): PodState => {
    const sample = samples.get(pod.metadata.name);
    const values = readings.map((byName) => byName.get(pod.metadata.name));
    return { ...podFrom(pod), sample: sample && sampleFrom(sample), values };
  });
  const values = spec.metrics.map((metric, index) => {
    if (metric.type === 'External') return externalValue(external, metric);
    // A Namespace metric is always about the HPA's own, whatever name it gives.
    const name = metric.object?.kind === 'Namespace' ? (namespace ?? metric.object.name) : metric.object?.name;
    return name === undefined ? undefined : readings[index]?.get(name);
  });
  const leftovers = [...samples]
    .filter(([name, sample]) => !allPods.has(name) && isSelected(selector, sample))
    .map(([name, sample]) => ({ name, sample: sampleFrom(sample) }));
  const rivals = ofKind<Hpa>(hpaKind)
    .filter((other) => {
      const theirs = other.metadata.name === hpa.metadata.name ? undefined : targetOf(local, other)?.selector;
      return selected.some((pod) => isSelected(theirs, pod));
    })
    .map((other) => other.metadata.name);
  const time = now ?? newest([...samples.values()], pods);
  return { now: time, spec, scale, pods, values, leftovers, rivals, flags: defaultFlags };
}

function isSelected(selector: LabelSelector | undefined, object: KubeObject): boolean {
  return selector !== undefined && selects(selector, object.metadata.labels);
}

function listsOf<T>(objects: readonly ApiObject[], kind: string): T[][] {
  return objects.filter((object) => object.kind === kind).map((list) => (list.items ?? []) as T[]);
}

function newest(samples: PodMetrics[], pods: PodState[]): number {
  const times = samples.length ? samples.map((each) => secondsAt(each.timestamp)) : pods.map((pod) => pod.startTime);
  return times.reduce<number>((latest, time) => Math.max(latest, time ?? 0), 0);
}
