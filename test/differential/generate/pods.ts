import type { Dice } from './dice.ts';

export const timestamp = (seconds: number) => new Date(seconds * 1000).toISOString().replace('.000', '');

/** Pods in every state that the controller tells apart. `epoch` is a whole second near the time of the run. */
export function generatePods(d: Dice, epoch: number, readinessDelay: number) {
  const trouble = d.pick(0, 0.2, 0.5);
  const shape = d.pick('plain', 'plain', 'plain', 'two', 'sidecar', 'init', 'pod-level');
  const size = () => ({ cpu: d.pick('10m', '100m', '200m', '250m', '1'), memory: d.pick('128Mi', '500M', '96Gi') });
  const usual = size();
  const resources = () => {
    if (d.chance(trouble / 20)) return d.pick({}, { requests: { cpu: '0', memory: '0' } });
    return { [d.pick('requests', 'requests', 'limits')]: d.chance(trouble / 2) ? size() : usual };
  };
  const container = (name: string, more = {}) => ({ name, image: 'none', resources: resources(), ...more });
  const sidecar = () => container('side', { restartPolicy: 'Always' });
  const specs = {
    plain: () => ({ containers: [container('app')] }),
    two: () => ({ containers: d.chance(trouble / 2) ? [container('app')] : [container('app'), container('side')] }),
    sidecar: () => ({ containers: [container('app')], initContainers: [sidecar()] }),
    init: () => ({ containers: [container('app')], initContainers: [container('setup', { resources: {} })] }),
    'pod-level': () => ({
      resources: { requests: d.pick({ cpu: '2' }, { memory: '200Gi' }, { cpu: '2500m', memory: '200Gi' }) },
      containers: [container('app', d.maybe(0.3, { resources: {} }))],
      initContainers: d.pick([], [sidecar()], [sidecar(), container('setup')]),
    }),
  };

  const status = () => {
    const isYoung = d.chance(trouble);
    const start = epoch - (isYoung ? 60 : 3600);
    const since = start + d.pick(0, readinessDelay - 1, readinessDelay, 45);
    const ready = d.chance(trouble) ? d.pick('False', 'False', 'Unknown') : 'True';
    return {
      phase: d.chance(trouble / 2) ? d.pick('Pending', 'Pending', 'Failed', 'Succeeded', 'Unknown') : 'Running',
      startTime: d.maybe(1 - trouble / 10, timestamp(start)),
      conditions: d.maybe(1 - trouble / 10, [{ type: 'Ready', status: ready, lastTransitionTime: timestamp(since) }]),
    };
  };
  const pod = (name: string, labels: object) => ({
    metadata: { name, labels },
    spec: specs[shape](),
    status: status(),
    isTerminating: d.chance(trouble / 3),
  });
  return {
    trouble,
    members: d.list(d.chance(0.04) ? 0 : 1, d.pick(1, 4, 8, 12), (n) => pod(`web-${n}`, { app: 'web', tier: 'a' })),
    bystanders: d.list(0, 1, () => pod('other', { app: 'other', tier: 'a' })),
  };
}
