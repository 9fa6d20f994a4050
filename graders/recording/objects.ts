// The parts of Kubernetes objects that graders read, as the API sends them in JSON.

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  ownerReferences?: { kind: string; name: string; uid: string }[];
  /** Recordings keep only the entries that own `spec.replicas`. */
  managedFields?: { manager?: string; subresource?: string; fieldsV1?: Record<string, Record<string, unknown>> }[];
}

export interface KubeObject {
  apiVersion?: string;
  kind: string;
  metadata: Metadata;
  status?: { conditions?: Condition[] };
}

export interface Resources {
  requests?: Record<string, string>;
  limits?: Record<string, string>;
}

export interface Container {
  name: string;
  image?: string;
  restartPolicy?: string;
  ports?: { name?: string; containerPort: number }[];
  resources?: Resources;
  livenessProbe?: { httpGet?: { path?: string } };
}

export interface PodSpec {
  containers: Container[];
  initContainers?: Container[];
  resources?: Resources;
  overhead?: Record<string, string>;
}

interface Termination {
  exitCode?: number;
  reason?: string;
  message?: string;
}

export interface ContainerStatus {
  name: string;
  restartCount?: number;
  lastState?: { terminated?: Termination };
  state?: { waiting?: { reason?: string; message?: string }; running?: object; terminated?: Termination };
}

export interface Pod extends KubeObject {
  spec: PodSpec;
  status?: { phase?: string; startTime?: string; conditions?: Condition[]; containerStatuses?: ContainerStatus[] };
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

/** A Deployment or a StatefulSet. */
export interface Workload extends KubeObject {
  spec: {
    replicas?: number;
    selector: LabelSelector;
    template: { metadata?: { labels?: Record<string, string> }; spec: PodSpec };
  };
  status?: { replicas?: number; readyReplicas?: number; conditions?: Condition[] };
}

export interface Service extends KubeObject {
  spec: { selector?: Record<string, string>; ports?: { port: number; targetPort?: number | string }[] };
}

export interface MetricValue {
  type?: string;
  value?: string;
  averageValue?: string;
  averageUtilization?: number;
}

/** A spec has `target`, and a status has `current`. */
export interface MetricSource {
  name?: string;
  container?: string;
  metric?: { name: string; selector?: LabelSelector };
  describedObject?: { apiVersion?: string; kind: string; name: string };
  target?: MetricValue;
  current?: MetricValue;
}

export interface Metric {
  /** Empty in a status when that metric failed. */
  type: string;
  resource?: MetricSource;
  containerResource?: MetricSource;
  pods?: MetricSource;
  object?: MetricSource;
  external?: MetricSource;
}

export interface ScalingRules {
  stabilizationWindowSeconds?: number;
  selectPolicy?: string;
  tolerance?: string;
  policies?: { type: string; value: number; periodSeconds: number }[];
}

export interface Hpa extends KubeObject {
  spec: {
    scaleTargetRef: { apiVersion?: string; kind: string; name: string };
    minReplicas?: number;
    maxReplicas: number;
    metrics?: Metric[];
    behavior?: { scaleUp?: ScalingRules; scaleDown?: ScalingRules };
  };
  status?: {
    currentReplicas?: number;
    desiredReplicas?: number;
    lastScaleTime?: string;
    currentMetrics?: Metric[] | null;
    conditions?: Condition[];
  };
}

export const hpaKind = 'HorizontalPodAutoscaler';

export function conditionOf(object: KubeObject | undefined, type: string): Condition | undefined {
  return object?.status?.conditions?.find((condition) => condition.type === type);
}

export function isTrue(object: KubeObject | undefined, conditionType: string): boolean {
  return conditionOf(object, conditionType)?.status === 'True';
}

export function selects(selector: LabelSelector, labels: Record<string, string> = {}): boolean {
  const meets = ({ key, operator, values = [] }: NonNullable<LabelSelector['matchExpressions']>[number]): boolean => {
    const value = labels[key];
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
    return (value !== undefined && values.includes(value)) === (operator === 'In');
  };
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labels[key] === value) &&
    (selector.matchExpressions ?? []).every(meets)
  );
}
