import type { Hpa, KubeObject, LabelSelector } from '../../recording/objects.ts';
import type { Scale } from '../situation.ts';

/** A workload, or the Scale of anything, whose selector is text in its status. */
interface Scalable {
  kind: string;
  spec?: { replicas?: number; selector?: LabelSelector };
  status?: { replicas?: number; selector?: string };
}

export interface Target {
  scale: Scale;
  selector?: LabelSelector;
}

const workloadKinds = ['Deployment', 'StatefulSet', 'ReplicaSet'];
const requirement = /^(!?)([\w./-]+)(?:\s*(==?)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w\s,.-]*)\))?$/;

/** What an HPA scales, among the objects of its namespace. */
export function targetOf(objects: KubeObject[], hpa: Hpa): Target | undefined {
  const { kind, name } = hpa.spec.scaleTargetRef;
  const named = objects.filter((object) => object.metadata.name === name);
  const found = (named.find((object) => object.kind === kind && workloadKinds.includes(kind)) ??
    named.find((object) => object.kind === 'Scale')) as Scalable | undefined;
  if (!found) return undefined;
  const isScale = found.kind === 'Scale';
  const selector = isScale ? parseSelector(found.status?.selector ?? '') : found.spec?.selector;
  // A Scale leaves out a count of 0, while a workload without a count has the default of 1.
  const replicas = found.spec?.replicas ?? (isScale ? 0 : 1);
  const scale: Scale = { replicas, statusReplicas: found.status?.replicas ?? 0 };
  if (!selector) scale.invalidSelector = found.status?.selector?.trim() ? 'unreadable' : 'missing';
  return { scale, selector };
}

/** Undefined if empty or malformed. The controller's scale client also refuses `!=`, `<` and `>`. */
function parseSelector(text: string): LabelSelector | undefined {
  const matchExpressions = [];
  for (const part of text.split(/,(?![^(]*\))/)) {
    const [, not, key, comparison, value = '', set, list] = requirement.exec(part.trim()) ?? [];
    const relation = comparison ?? set;
    if (key === undefined || (not && relation)) return undefined;
    const values = (list ?? value).split(',').map((each) => each.trim());
    if (relation) matchExpressions.push({ key, operator: set === 'notin' ? 'NotIn' : 'In', values });
    else matchExpressions.push({ key, operator: not ? 'DoesNotExist' : 'Exists' });
  }
  return { matchExpressions };
}
