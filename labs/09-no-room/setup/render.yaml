apiVersion: apps/v1
kind: Deployment
metadata:
  name: render
spec:
  selector:
    matchLabels: { app: render }
  template:
    metadata:
      labels: { app: render }
    spec:
      containers:
        - name: web
          image: scalelab.local/workload:1
          args: [web]
          ports: [{ name: http, containerPort: 8080 }]
          resources:
            requests: { cpu: 1000m }
          readinessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, timeoutSeconds: 3 }
---
apiVersion: v1
kind: Service
metadata:
  name: render
spec:
  selector: { app: render }
  ports: [{ port: 80, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: render
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: render }
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 40m }
