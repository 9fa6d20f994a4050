import type { Flags } from '../../../graders/model/index.ts';
import { dice } from './dice.ts';
import { generateBehavior, generateMetric } from './hpa.ts';
import { generatePods } from './pods.ts';
import { generateReadings } from './readings.ts';

export type Scenario = ReturnType<typeof generateScenario>;

const selectors = [
  { matchLabels: { app: 'web' } },
  { matchLabels: { app: 'web', tier: 'a' } },
  { matchExpressions: [{ key: 'app', operator: 'In', values: ['web', 'api'] }] },
  {
    matchExpressions: [
      { key: 'app', operator: 'NotIn', values: ['other', 'batch'] },
      { key: 'tier', operator: 'Exists' },
      { key: 'canary', operator: 'DoesNotExist' },
    ],
  },
];

/** One HPA in a namespace of its own, with a script for each of its passes. The same name gives the same scenario. */
export function generateScenario(namespace: string, isTimed: boolean, epoch: number, flags: Flags) {
  const d = dice(namespace);
  const pods = generatePods(d, epoch, flags.initialReadinessDelay);
  const metrics = d.chance(0.04) ? [] : d.list(1, d.pick(1, 1, 3), (index) => generateMetric(d, index));
  const mayReachZero = metrics.some(({ type }) => type === 'Object' || type === 'External');
  const minReplicas = d.pick(undefined, 1, 2, 3, mayReachZero ? 0 : 1);
  const kind = d.pick('Deployment', 'Deployment', 'StatefulSet', 'ReplicaSet', 'Widget');
  const apiVersion = kind === 'Widget' ? 'example.test/v1' : 'apps/v1';
  const spec = {
    scaleTargetRef: { apiVersion, kind, name: 'web' },
    minReplicas,
    maxReplicas: d.pick(4, 8, 12, 20, 40, 40),
    metrics,
    behavior: d.maybe(isTimed ? 0.75 : 0.6, generateBehavior(d, isTimed)),
  };
  const nearPods = () => Math.max(1, pods.members.length + d.pick(0, 0, 0, 0, -1, 1, -3, 4));
  const steps = d.list(isTimed ? 10 : 4, isTimed ? 12 : 8, (index) => {
    const statusReplicas = d.chance(0.04) ? 0 : nearPods();
    const isScaledByHand = index === 0 || d.chance(isTimed ? 0.1 : 0.6);
    return {
      replicas: isScaledByHand ? (d.chance(0.1) ? d.pick(0, 1, 10, 21) : nearPods()) : undefined,
      statusReplicas,
      // Only a custom resource can report a selector that is missing or malformed.
      widgetSelector: d.chance(0.15) ? d.pick('', '', 'app in web', 'app!=other') : d.pick('app=web', 'app==web, tier'),
      edit: d.maybe(0.04, { ...spec, behavior: d.maybe(0.8, generateBehavior(d, isTimed)) }),
      ...generateReadings(d, { namespace, epoch, metrics, pods, statusReplicas }),
    };
  });
  const oddity = isTimed ? undefined : d.maybe(0.1, d.pick('no-target', 'rival'));
  return {
    namespace,
    isTimed,
    // Keeps the scenarios from all passing at the same moment.
    phase: d.real(0, 1),
    spec,
    selector: d.pick(...selectors),
    pods: [...pods.members, ...pods.bystanders],
    showsScale: kind === 'Widget' || d.chance(0.3),
    oddity,
    steps: oddity ? steps.slice(0, 2) : steps,
  };
}
