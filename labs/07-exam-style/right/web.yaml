apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 1
  selector: { matchLabels: { tier: front } }
  template:
    metadata: { labels: { tier: front } }
    spec:
      containers:
        - name: server
          image: scalelab.local/workload:1
          ports: [{ name: http, containerPort: 8080 }]
          resources: { requests: { cpu: "0.2" }, limits: { cpu: "0.5" } }
---
apiVersion: v1
kind: Service
metadata: { name: web }
spec:
  selector: { tier: front }
  ports: [{ port: 80, targetPort: http }]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: front }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 10
  targetCPUUtilizationPercentage: 50
