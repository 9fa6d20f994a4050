import { milli } from '../../../graders/quantity.ts';
import type { Dice } from './dice.ts';
import { timestamp } from './pods.ts';

/** Many ratios lie on or beside an edge of the tolerance, where rounding decides. */
function aim(d: Dice) {
  const edge = d.pick(0, 0.5, 0.89, 0.9, 0.95, 1, 1.05, 1.1, 1.11, 1.12, 2);
  return d.pick(edge, edge, d.real(0.05, 0.9), d.real(0.6, 1.5), d.real(1.1, 5));
}

const amountOf = ({ value, averageValue }) => milli(value ?? averageValue);

/**
 * What the metrics APIs hold during one pass. `served` has the answer to each of the controller's queries, and
 * `saved` is what someone would get who asked for everything, so the model must pick out the same part by itself.
 */
export function generateReadings(d: Dice, { namespace, epoch, metrics, pods, statusReplicas }) {
  const spread = d.pick(0, 0, 0.5);
  const around = (amount: number) => amount * d.real(1 - spread, 1 + spread);
  const sampled = (all) => (d.chance(0.03) ? [] : all.filter(() => !d.chance(pods.trouble / 2)));
  const ratios = { cpu: aim(d), memory: aim(d) };

  const usage = (container, name: 'cpu' | 'memory') => {
    const source = metrics.map((each) => each.resource ?? each.containerResource).find((each) => each?.name === name);
    const { averageValue, averageUtilization = 80 } = source?.target ?? {};
    const request = milli((container.resources.requests ?? container.resources.limits)?.[name] ?? '1');
    const amount = around(ratios[name] * (averageValue ? milli(averageValue) : (request * averageUtilization) / 100));
    return name === 'cpu' ? `${Math.round(amount * 1e6)}n` : `${Math.round(amount / 1000)}`;
  };
  const sample = ({ metadata, spec, status }) => {
    const running = [...spec.containers, ...(spec.initContainers ?? []).filter((each) => each.restartPolicy)];
    const readyAt = Date.parse(status.conditions?.[0].lastTransitionTime ?? timestamp(epoch)) / 1000;
    const [window, seconds] = d.pick(['15s', 15], ['12.5s', 13], ['1m0s', 60]);
    return {
      kind: 'PodMetrics',
      metadata: { ...metadata, namespace },
      timestamp: timestamp(readyAt + seconds + d.pick(-1, 0, 20)),
      window,
      containers: (d.chance(pods.trouble / 10) ? [] : running).map((container) => ({
        name: container.name,
        usage: { cpu: d.maybe(1 - pods.trouble / 10, usage(container, 'cpu')), memory: usage(container, 'memory') },
      })),
    };
  };
  const gone = pods.members
    .slice(0, d.chance(pods.trouble / 2) ? 1 : 0)
    .map((pod) => ({ ...pod, metadata: { ...pod.metadata, name: 'gone' } }));
  const served = { pods: [...sampled(pods.members), ...gone].map(sample) };
  const saved: object[] = [...served.pods, ...pods.bystanders.map(sample)];

  for (const { pods: perPod, object, external } of metrics) {
    const { metric, target, describedObject } = perPod ?? object ?? external ?? {};
    if (!metric) continue;
    const total = aim(d) * amountOf(target) * (!perPod && target.averageValue ? Math.max(1, statusReplicas) : 1);
    const item = (amount: number, rest: object) => ({
      timestamp: timestamp(epoch),
      value: `${Math.round(amount)}m`,
      ...rest,
    });
    if (external) {
      const series = (queue, shard, amount) =>
        item(amount, { metricName: metric.name, metricLabels: { queue, shard } });
      const shards = d.chance(0.08) ? [] : d.list(1, 3, String);
      served[metric.name] = shards.map((shard) => series('jobs', shard, total / shards.length));
      const others = metric.selector ? [series('mail', '0', 7000)] : [];
      saved.push({ kind: 'ExternalMetricValueList', items: [...served[metric.name], ...others] });
      continue;
    }
    const about = (kind, name, amount) => item(amount, { metric, describedObject: { kind, name, namespace } });
    const ofPods = (all) => all.map((pod) => about('Pod', pod.metadata.name, around(total)));
    const subject = describedObject?.kind === 'Namespace' ? namespace : 'front';
    if (perPod) served[metric.name] = ofPods(sampled(pods.members));
    else served[metric.name] = d.chance(0.08) ? [] : [about(describedObject.kind, subject, total)];
    const others = [...ofPods(pods.bystanders), about('Service', 'back', 7000)];
    saved.push({ kind: 'MetricValueList', items: [...served[metric.name], ...others] });
  }
  return { served, saved };
}
