apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: { app: shop }
  template:
    metadata:
      labels: { app: shop }
    spec:
      containers:
        - name: web
          image: scalelab.local/workload:1
          # Requests are cheap. Every pod loads the same cache, and sends its request rate to the adapter.
          args: [web, --cost-ms=0, --cache-mb=24, --publish=app=shop]
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            requests:
              cpu: 100m
              memory: 320Mi
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            timeoutSeconds: 3
        - name: logs # an idle sidecar
          image: scalelab.local/workload:1
          args: [web, --port=9090]
          resources:
            requests:
              cpu: 25m
---
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector: { app: shop }
  ports:
    - { port: 80, targetPort: http }
