#!/bin/sh
set -e
kubectl scale deployment hello --replicas=2
sed 's/maxReplicas: 4/maxReplicas: 5/' hpa.yaml | kubectl apply -f -
./load.sh 300
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.status.readyReplicas}'=5
kubectl apply -f hpa.yaml
./right/await-hold.sh hello
./load.sh stop
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.spec.replicas}'=1
kubectl delete -f hpa.yaml -f app.yaml
