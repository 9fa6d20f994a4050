#!/bin/sh
set -e
kubectl delete hpa worker
kubectl create -f - <<'HPA'
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: orders }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
  maxReplicas: 5
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }
    - type: External
      external:
        metric: { name: queue_depth, selector: { matchLabels: { queue: orders } } }
        target: { type: AverageValue, averageValue: 10000m }
  behavior: { scaleDown: { stabilizationWindowSeconds: 0 } }
HPA
