#!/bin/sh
set -e
sed 's/maxReplicas: 4/maxReplicas: 10/' hpa.yaml | kubectl apply -f -
./load.sh 300
until [ "$(kubectl get deployment hello -o jsonpath='{.spec.replicas}')" -gt 4 ]; do sleep 1; done
