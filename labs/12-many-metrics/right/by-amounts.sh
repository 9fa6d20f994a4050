#!/bin/sh
set -e
kubectl delete hpa shop
kubectl set resources deployment shop -c logs --limits=memory=128Mi
kubectl create -f - <<'HPA'
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: storefront }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  maxReplicas: 4
  metrics:
    - { type: Pods, pods: { metric: { name: requests_per_second }, target: { type: AverageValue, averageValue: 5000m } } }
    - { type: Resource, resource: { name: memory, target: { type: Utilization, averageUtilization: 80 } } }
    - type: ContainerResource
      containerResource: { name: cpu, container: web, target: { type: AverageValue, averageValue: 60m } }
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
HPA
