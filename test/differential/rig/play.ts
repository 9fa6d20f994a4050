import { setTimeout as sleep } from 'node:timers/promises';
import { hpaKind } from '../../../graders/recording/objects.ts';
import type { KubeClient } from '../../../runner/kube/client.ts';
import type { Scenario } from '../generate/scenario.ts';
import { clock, Lane } from './gate.ts';
import { collection, createWorkload } from './stage.ts';

const beatSeconds = 2 / 3;

/** Lets the controller through a scenario pass by pass, and writes down what it was shown and what it did. */
export async function play(client: KubeClient, lanes: Map<string, Lane>, scenario: Scenario, pods: object[]) {
  const { namespace, spec, steps, oddity } = scenario;
  const hpas = collection(namespace, { apiVersion: 'autoscaling/v2', kind: hpaKind });
  const target = `${collection(namespace, spec.scaleTargetRef)}/web`;
  // The model gets the spec as written, so that its defaults are put to the test too.
  const specs = new Map();
  const open = async (name: string, spec: object) => {
    const lane = new Lane();
    lanes.set(`${namespace}/${name}`, lane);
    const hpa = await client.create(hpas, { metadata: { name }, spec });
    specs.set(hpa.metadata.resourceVersion, spec);
    return { lane, hpa };
  };

  const standing = [...pods];
  if (oddity === 'rival') {
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'rival' };
    standing.push(await createWorkload(client, namespace, scaleTargetRef, { matchLabels: { tier: 'a' } }));
    const { lane, hpa } = await open('rival', { scaleTargetRef, maxReplicas: 5 });
    standing.push(hpa);
    // The controller learns an HPA's selector in its first pass.
    await lane.pass({});
  }

  const { lane } = await open('web', spec);
  const passes = [];
  for (const step of steps) {
    await lane.waiting();
    if (step.edit) {
      const changes = (behavior) => client.patch(`${hpas}/web`, { spec: { behavior } });
      // A merge patch would blend the old behavior with the new.
      specs.set((await changes(null)).metadata.resourceVersion, { ...spec, behavior: undefined });
      specs.set((await changes(step.edit.behavior)).metadata.resourceVersion, step.edit);
    }
    const shown = oddity === 'no-target' ? [] : [await setScale(client, target, scenario, step)];
    if (scenario.isTimed) await sleep((1 - ((clock() / beatSeconds + scenario.phase) % 1)) * beatSeconds * 1000);
    const { start, end, written } = await lane.pass(step.served);
    const replicas = shown.length === 0 ? 0 : ((await client.get(`${target}/scale`)).spec.replicas ?? 0);
    // An edit reaches the controller's cache when it does. The write says which version this pass used.
    const used = specs.get(written.metadata.resourceVersion);
    const hpa = { kind: hpaKind, metadata: { name: 'web', namespace }, spec: used };
    passes.push({ start, end, hpa, objects: [...shown, ...step.saved], replicas, status: written.status });
  }

  for (const name of oddity === 'rival' ? ['web', 'rival'] : ['web']) {
    await client.delete(`${hpas}/${name}`);
    lanes.get(`${namespace}/${name}`)?.release();
    lanes.delete(`${namespace}/${name}`);
  }
  return { namespace, standing, passes };
}

async function setScale(client: KubeClient, target: string, { spec, showsScale }: Scenario, step) {
  if (step.replicas !== undefined) await client.patch(target, { spec: { replicas: step.replicas } });
  const selector = spec.scaleTargetRef.kind === 'Widget' ? step.widgetSelector : undefined;
  const workload = await client.patch(`${target}/status`, { status: { replicas: step.statusReplicas, selector } });
  return showsScale ? client.get(`${target}/scale`) : workload;
}
