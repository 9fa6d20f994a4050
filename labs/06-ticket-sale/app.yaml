apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  labels:
    app: search
spec:
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      containers:
        - name: web
          image: scalelab.local/workload:1
          args: [web, --cost-ms=20, --start-seconds=5] # the app team owns this line
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: 80m
              memory: 64Mi
            limits:
              cpu: 80m # about 3.5 searches a second
              memory: 128Mi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 1
            timeoutSeconds: 3
---
apiVersion: v1
kind: Service
metadata:
  name: search
  labels:
    app: search
spec:
  selector:
    app: search
  ports:
    - port: 80
      targetPort: http
