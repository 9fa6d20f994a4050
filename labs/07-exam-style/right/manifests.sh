#!/bin/sh
set -e
await() { until [ "$(kubectl get deployment web -o jsonpath="{$1}")" -gt 1 ] 2>/dev/null; do sleep 1; done; }
kubectl apply -f right/web.yaml
kubectl rollout status deployment/web
if [ "$SCALELAB_BACKEND" = kind ]; then
  kubectl run busy --image=busybox:1.36.1 --restart=Never -- timeout 90 \
    sh -c 'while sleep 0.03; do wget -qO- http://web; done'
else
  scalelab load 90 --url http://web --rate 16
fi
kubectl wait hpa/front --for=jsonpath='{.status.lastScaleTime}' --timeout=300s
kubectl rollout status deployment/web
# The manifest's `replicas: 1` fights the HPA just as kubectl scale does.
kubectl apply -f right/web.yaml
await .spec.replicas
scalelab answer 07 conditions c
scalelab answer 07 window b
kubectl delete pods --selector='!tier' --wait=false
kubectl delete -f right/web.yaml
