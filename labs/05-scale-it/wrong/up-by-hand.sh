#!/bin/sh
set -e
kubectl scale deployment hello --replicas=4
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.status.readyReplicas}'=4
./load.sh 300
