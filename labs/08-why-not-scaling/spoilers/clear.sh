#!/bin/sh
# Removes the last ticket's app and load, and puts the metrics API right.
set -e
kubectl delete pod -l scalelab.dev/role=load --wait=false
others=$(kubectl get hpa -o jsonpath='{.items[?(@.spec.scaleTargetRef.name=="web")].metadata.name}')
kubectl delete --ignore-not-found hpa web $others
kubectl delete --ignore-not-found deployment,service web
# An old pod would count for the next HPA, which finds its pods by label.
while [ -n "$(kubectl get replicaset,pod -l app=web -o name)" ]; do sleep 0.2; done
[ "$SCALELAB_BACKEND" = existing ] && exit
kubectl apply -f metrics-server.yaml
kubectl -n kube-system rollout status deployment/metrics-server --timeout=240s
kubectl wait apiservice/v1beta1.metrics.k8s.io --for=condition=Available --timeout=120s
