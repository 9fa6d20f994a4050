# scalelab's metrics adapter. Pods send it their figures, and it serves them as external.metrics.k8s.io and
# custom.metrics.k8s.io. For labs only: it believes every pod, and answers anyone in the cluster.
#
# It lives in kube-system and serves every namespace. While an APIService has nothing behind it, no namespace can
# finish being deleted, so remove all of this file or none of it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scalelab-adapter
  namespace: kube-system
  labels: { k8s-app: scalelab-adapter }
spec:
  selector:
    matchLabels: { k8s-app: scalelab-adapter }
  template:
    metadata:
      labels: { k8s-app: scalelab-adapter }
    spec:
      automountServiceAccountToken: false
      priorityClassName: system-cluster-critical
      containers:
        - name: adapter
          image: scalelab.local/workload:1
          args: [adapter]
          ports:
            - { name: https, containerPort: 8443 }
          readinessProbe:
            tcpSocket: { port: https }
            periodSeconds: 1
            failureThreshold: 30
          resources:
            requests: { cpu: 10m, memory: 64Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: scalelab-adapter
  namespace: kube-system
spec:
  selector: { k8s-app: scalelab-adapter }
  ports:
    - { name: https, port: 443, targetPort: https }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1beta1.external.metrics.k8s.io
spec:
  group: external.metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: { name: scalelab-adapter, namespace: kube-system }
  insecureSkipTLSVerify: true # it makes up its own certificate at start
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1beta2.custom.metrics.k8s.io
spec:
  group: custom.metrics.k8s.io
  version: v1beta2
  groupPriorityMinimum: 100
  versionPriority: 100
  service: { name: scalelab-adapter, namespace: kube-system }
  insecureSkipTLSVerify: true # it makes up its own certificate at start
