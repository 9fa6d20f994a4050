# metrics-server reads each pod's CPU and memory from the kubelets and serves them as the API
# metrics.k8s.io, where `kubectl top` and the HPA look.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: metrics-server
  namespace: kube-system
---
# What it reads: the kubelets' figures, and the objects that they describe.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: system:metrics-server
rules:
  - { apiGroups: [""], resources: [nodes/metrics], verbs: [get] }
  - { apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: system:metrics-server
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:metrics-server" }
subjects:
  - { kind: ServiceAccount, name: metrics-server, namespace: kube-system }
---
# It leaves it to the API server to say who a caller is and what they may see.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: metrics-server:system:auth-delegator
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator" }
subjects:
  - { kind: ServiceAccount, name: metrics-server, namespace: kube-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: metrics-server-auth-reader
  namespace: kube-system
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader }
subjects:
  - { kind: ServiceAccount, name: metrics-server, namespace: kube-system }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: metrics-server
  namespace: kube-system
  labels: { k8s-app: metrics-server }
spec:
  selector:
    matchLabels: { k8s-app: metrics-server }
  template:
    metadata:
      labels: { k8s-app: metrics-server }
    spec:
      serviceAccountName: metrics-server
      priorityClassName: system-cluster-critical
      containers:
        - name: metrics-server
          image: registry.k8s.io/metrics-server/metrics-server:v0.8.1
          args:
            # For labs only: kind's kubelets sign their own certificates. A real cluster should verify them.
            - --kubelet-insecure-tls
            # How often it reads the kubelets. The timeout may be at most 90% of this.
            - --metric-resolution=15s
            - --kubelet-request-timeout=5s
            - --kubelet-preferred-address-types=InternalIP
            - --kubelet-use-node-status-port
            - --secure-port=10250
            - --cert-dir=/tmp
          ports:
            - { name: https, containerPort: 10250 }
          # Ready once it has two readings, which is what a rate needs.
          readinessProbe:
            httpGet: { path: /readyz, port: https, scheme: HTTPS }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 30
          resources:
            requests: { cpu: 100m, memory: 100Mi }
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: certificates, mountPath: /tmp }
      volumes:
        - { name: certificates, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: metrics-server
  namespace: kube-system
spec:
  selector: { k8s-app: metrics-server }
  ports:
    - { name: https, port: 443, targetPort: https }
---
# Tells the API server to pass requests for metrics.k8s.io on to that Service.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1beta1.metrics.k8s.io
spec:
  group: metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: { name: metrics-server, namespace: kube-system }
  # It makes up its own certificate at start.
  insecureSkipTLSVerify: true
