#!/bin/sh
set -e
./load.sh stop
sed 's/maxReplicas: 4/maxReplicas: 1/' hpa.yaml | kubectl apply -f -
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.spec.replicas}'=1
kubectl apply -f hpa.yaml
