// Objects of the size and shape that `kubectl get -o yaml` prints for a real Deployment: about 4 KB a pod.
const namespace = 'shop';
const labels = () => ({ app: 'web', 'pod-template-hash': '7d4b9c8f6d', 'app.kubernetes.io/version': '2.14.1' });
const started = '2026-03-02T08:00:00Z';
const uid = (index) => `5f1c2d3e-4a5b-4c6d-8e7f-${String(index).padStart(12, '0')}`;
const resources = () => ({ limits: { cpu: '500m', memory: '512Mi' }, requests: { cpu: '200m', memory: '256Mi' } });
const probe = () => ({
  failureThreshold: 3,
  httpGet: { path: '/healthz', port: 8080, scheme: 'HTTP' },
  periodSeconds: 10,
  successThreshold: 1,
  timeoutSeconds: 1,
});
const tokenMount = () => ({
  mountPath: '/var/run/secrets/kubernetes.io/serviceaccount',
  name: 'token',
  readOnly: true,
});
const toleration = (key) => ({ effect: 'NoExecute', key, operator: 'Exists', tolerationSeconds: 300 });
const tokenSources = () => [
  { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
  { configMap: { items: [{ key: 'ca.crt', path: 'ca.crt' }], name: 'kube-root-ca.crt' } },
  { downwardAPI: { items: [{ fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' }, path: 'namespace' }] } },
];

const podSpec = (index) => ({
  containers: [
    {
      env: ['LOG_LEVEL', 'CACHE_URL', 'REGION', 'FEATURES'].map((name) => ({ name, value: name.toLowerCase() })),
      image: 'registry.example/shop/web:2.14.1',
      imagePullPolicy: 'IfNotPresent',
      livenessProbe: probe(),
      name: 'app',
      ports: [{ containerPort: 8080, name: 'http', protocol: 'TCP' }],
      readinessProbe: probe(),
      resources: resources(),
      terminationMessagePath: '/dev/termination-log',
      terminationMessagePolicy: 'File',
      volumeMounts: [tokenMount()],
    },
  ],
  dnsPolicy: 'ClusterFirst',
  enableServiceLinks: true,
  nodeName: `node-${index % 100}`,
  preemptionPolicy: 'PreemptLowerPriority',
  priority: 0,
  restartPolicy: 'Always',
  schedulerName: 'default-scheduler',
  securityContext: {},
  serviceAccount: 'default',
  serviceAccountName: 'default',
  terminationGracePeriodSeconds: 30,
  tolerations: ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'].map(toleration),
  volumes: [{ name: 'token', projected: { defaultMode: 420, sources: tokenSources() } }],
});

const podStatus = (index) => ({
  conditions: ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => ({
    lastProbeTime: null,
    lastTransitionTime: started,
    observedGeneration: 1,
    status: 'True',
    type,
  })),
  containerStatuses: [
    {
      allocatedResources: resources().requests,
      containerID: `containerd://${index.toString(16).padStart(64, 'c')}`,
      image: 'registry.example/shop/web:2.14.1',
      imageID: `registry.example/shop/web@sha256:${'9e'.repeat(32)}`,
      lastState: {},
      name: 'app',
      ready: true,
      resources: resources(),
      restartCount: 0,
      started: true,
      state: { running: { startedAt: started } },
      volumeMounts: [{ ...tokenMount(), recursiveReadOnly: 'Disabled' }],
    },
  ],
  hostIP: '10.0.0.4',
  hostIPs: [{ ip: '10.0.0.4' }],
  phase: 'Running',
  podIP: `10.244.${index >> 8}.${index & 255}`,
  podIPs: [{ ip: `10.244.${index >> 8}.${index & 255}` }],
  qosClass: 'Burstable',
  startTime: started,
});

const pod = (index) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    annotations: { 'kubectl.kubernetes.io/restartedAt': started, 'prometheus.io/scrape': 'true' },
    creationTimestamp: started,
    generateName: 'web-7d4b9c8f6d-',
    labels: labels(),
    name: `web-7d4b9c8f6d-${index}`,
    namespace,
    ownerReferences: [{ apiVersion: 'apps/v1', controller: true, kind: 'ReplicaSet', name: 'web', uid: uid(0) }],
    resourceVersion: String(1_000_000 + index),
    uid: uid(index),
  },
  spec: podSpec(index),
  status: podStatus(index),
});

const sample = (index) => ({
  apiVersion: 'metrics.k8s.io/v1beta1',
  containers: [{ name: 'app', usage: { cpu: `${149_000_001 + index}n`, memory: `${90_000 + index}Ki` } }],
  kind: 'PodMetrics',
  metadata: { creationTimestamp: started, labels: labels(), name: `web-7d4b9c8f6d-${index}`, namespace },
  timestamp: '2026-03-02T09:00:00Z',
  window: '15.012s',
});

/** `count` pods at 75% against a target of 50%, so the HPA wants half as many again. */
export function snapshot(count) {
  const metadata = () => ({ name: 'web', namespace });
  const target = { averageUtilization: 50, type: 'Utilization' };
  const indexes = Array.from({ length: count }, (_, index) => index);
  const hpa = {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: metadata(),
    spec: {
      maxReplicas: 2 * count,
      metrics: [{ resource: { name: 'cpu', target }, type: 'Resource' }],
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    },
  };
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: metadata(),
    spec: { replicas: count, selector: { matchLabels: { app: 'web' } }, template: { spec: podSpec(0) } },
    status: { replicas: count },
  };
  return { apiVersion: 'v1', items: [hpa, deployment, ...indexes.map(pod), ...indexes.map(sample)], kind: 'List' };
}
