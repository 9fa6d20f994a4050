#!/bin/sh
set -e
sed 's/minReplicas: 1/minReplicas: 4/' hpa.yaml | kubectl apply -f -
./load.sh 300
kubectl wait hpa/hello --timeout=300s --for=jsonpath='{.status.conditions[?(@.type=="ScalingLimited")].reason}'=TooManyReplicas
