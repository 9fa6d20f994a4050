#!/bin/bash
# Sizes render's request from the CPU that this node has left, so that two pods fit and a third does not.
set -euo pipefail
kubectl apply -f metrics-server.yaml
kubectl delete -f setup/render.yaml --ignore-not-found --cascade=foreground
kubectl wait apiservice/v1beta1.metrics.k8s.io --for=condition=Available --timeout=180s

millicores() { awk '{ total += /m$/ ? $1 : $1 * 1000 } END { printf "%d", total }'; }
allocatable=$(kubectl get nodes -o jsonpath='{.items[0].status.allocatable.cpu}' | millicores)
requested=$(kubectl describe nodes | awk '$1 == "cpu" && !seen++ { print $2 }' | millicores)
request=$(((allocatable - requested) * 36 / 100))
if ((request < 100)); then
  echo "Other pods reserve ${requested}m of the node's ${allocatable}m of CPU. Free some with: scalelab reset LAB"
  exit 1
fi

sed "s/cpu: 1000m/cpu: ${request}m/" setup/render.yaml | kubectl apply -f -
kubectl rollout status deployment/render --timeout=180s
scalelab load 1800 --url http://render --rate 16
kubectl wait deployment/render --for=jsonpath='{.spec.replicas}'=4 --timeout=300s
