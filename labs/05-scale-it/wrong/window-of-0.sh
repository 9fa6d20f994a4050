#!/bin/sh
set -e
sed 's/WindowSeconds: 30/WindowSeconds: 0/' hpa.yaml | kubectl apply -f -
./load.sh stop
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.spec.replicas}'=1
# Putting the window back afterwards must not help.
kubectl apply -f hpa.yaml
