#!/bin/sh
set -e
sed 's/minReplicas: 1/minReplicas: 3/' hpa.yaml | kubectl apply -f -
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.status.readyReplicas}'=3
kubectl apply -f hpa.yaml
