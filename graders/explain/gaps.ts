import type { ApiObject, Decision, Situation } from '../model/index.ts';
import type { Hpa } from '../recording/objects.ts';
import { isResource, isWhole } from './figures.ts';
import { metricPath, usualResource } from './requests.ts';

/** Something that a pass reads. A number is a metric's place in the spec. */
export type Input = 'target' | 'pods' | number;

/** What the pass needs and the objects do not hold. Its absence may only mean that nobody saved it. */
export function gapsIn(objects: readonly ApiObject[], hpa: Hpa, situation: Situation, decision: Decision): Input[] {
  const { spec, scale, pods, values } = situation;
  if (scale && decision.metrics.length === 0) return [];
  const { namespace } = hpa.metadata;
  const hasSamples = objects.some(
    ({ kind, metadata }) => kind === 'PodMetrics' && (!namespace || (metadata?.namespace ?? namespace) === namespace),
  );
  const needsPods = spec.metrics.some((metric) => !isWhole(metric) || metric.target?.type === 'Value');
  const gaps: Input[] = scale ? [] : ['target'];
  if (needsPods && pods.length === 0 && scale?.replicas !== 0) gaps.push('pods');
  spec.metrics.forEach((metric, index) => {
    const readings = isWhole(metric) ? [values] : pods.map((pod) => pod.values);
    if (!(isResource(metric) ? hasSamples : readings.some((each) => each?.[index] !== undefined))) gaps.push(index);
  });
  return gaps;
}

export function gapNames(hpa: Hpa, { spec }: Situation, gaps: Input[]): string {
  const { kind, name } = hpa.spec.scaleTargetRef;
  const words = gaps.map((gap) => {
    const metric = typeof gap === 'number' ? spec.metrics[gap] : undefined;
    if (metric) return isResource(metric) ? 'PodMetrics' : `the values of ${metric.name}`;
    return gap === 'pods' ? 'the pods' : `the ${kind} ${name}`;
  });
  return new Intl.ListFormat('en-GB').format(new Set(words));
}

const word = (text: string): string => (/^\w[\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);

/** Commands that save everything afresh, since pods and samples from different moments would not agree. */
export function saveCommands({ metadata, spec }: Hpa, { spec: { metrics } }: Situation): string[] {
  const { namespace = 'default' } = metadata;
  const target = spec.scaleTargetRef;
  const get = `kubectl get -n ${word(namespace)}`;
  const isBuiltIn = ['Deployment', 'StatefulSet', 'ReplicaSet'].includes(target.kind);
  const kinds = ['hpa', ...(isBuiltIn ? [target.kind.toLowerCase()] : []), 'pods'];
  if (metrics.some(isResource)) kinds.push('podmetrics');
  const commands = [
    `${get} ${kinds.join(',')} -o yaml`,
    ...(isBuiltIn ? [] : [`${get} ${word(`${usualResource(target)}/${target.name}`)} --subresource=scale -o yaml`]),
    ...metrics
      .filter((metric) => !isResource(metric))
      .map((metric) => `kubectl get --raw ${word(metricPath(metric, { namespace, pods: '' }))}`),
  ];
  return commands.map((command, index) => `$ ${command} ${index === 0 ? '>' : '>>'}snapshot.yaml`);
}
