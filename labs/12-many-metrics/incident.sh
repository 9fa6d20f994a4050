#!/bin/sh
# Brings about the fault of the step "stuck". Reading on gives the answer away.
set -e
./load.sh stop
kubectl delete hpa --field-selector 'metadata.name!=shop'
kubectl apply -f - <<'HPA'
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - type: ContainerResource
      containerResource: { name: cpu, container: web, target: { type: Utilization, averageUtilization: 60 } }
    - { type: Resource, resource: { name: memory, target: { type: Utilization, averageUtilization: 80 } } }
    - { type: Pods, pods: { metric: { name: request_per_second }, target: { type: AverageValue, averageValue: 5 } } }
  behavior: { scaleDown: { stabilizationWindowSeconds: 10 } }
HPA
kubectl set resources deployment shop -c web --requests=cpu=100m,memory=320Mi
kubectl scale deployment shop --replicas=4
# Until the HPA shows the fault, which it does once the pods have samples.
kubectl wait hpa/shop --timeout=180s --for=jsonpath='{.status.currentReplicas}'=4
kubectl wait hpa/shop --timeout=180s \
  --for=jsonpath='{.status.conditions[?(@.type=="ScalingActive")].reason}'=FailedGetPodsMetric
