#!/bin/sh
set -e
# The CPU HPA would take the pods away again.
kubectl delete hpa worker
kubectl scale deployment worker --replicas=5
