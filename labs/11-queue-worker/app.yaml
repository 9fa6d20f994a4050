apiVersion: apps/v1
kind: Deployment
metadata:
  name: queue
spec:
  strategy: { type: Recreate } # its jobs are in memory, so there must never be two
  selector:
    matchLabels: { app: queue }
  template:
    metadata:
      labels: { app: queue }
    spec:
      containers:
        - name: queue
          image: scalelab.local/workload:1
          args: [queue, --publish=queue=orders] # sends its depth to the adapter, with this label
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            requests: { cpu: 20m, memory: 64Mi }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            timeoutSeconds: 3
---
apiVersion: v1
kind: Service
metadata:
  name: queue
spec:
  selector: { app: queue }
  ports:
    - { port: 80, targetPort: http }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: { app: worker }
  template:
    metadata:
      labels: { app: worker }
    spec:
      containers:
        - name: worker
          image: scalelab.local/workload:1
          args: [worker, --url=http://queue, --job-ms=1000] # one job at a time, and all of it is waiting
          resources:
            requests: { cpu: 100m, memory: 64Mi }
