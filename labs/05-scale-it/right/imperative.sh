#!/bin/sh
set -e
# The load comes before the HPA, metrics-server comes last, and the target is given in millicores.
kubectl create -f app.yaml
kubectl rollout status deployment/hello
./load.sh 300
kubectl autoscale deployment hello --name=elastic --min=1 --max=4 --cpu=50m
kubectl patch hpa elastic -p '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":30}}}}'
kubectl apply --server-side -f metrics-server.yaml
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.status.readyReplicas}'=4
./right/await-hold.sh elastic
./load.sh stop
kubectl wait deployment/hello --timeout=300s --for=jsonpath='{.spec.replicas}'=1
kubectl delete namespace "$(kubectl config view --minify -o jsonpath='{..namespace}')" --wait=false
