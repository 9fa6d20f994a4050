apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 1
  maxReplicas: 3
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } }
  # The controller remembers recommendations by the HPA's name. With a behavior, an old one cannot raise the count.
  behavior:
    scaleDown: { stabilizationWindowSeconds: 30 }
