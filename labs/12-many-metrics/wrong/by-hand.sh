#!/bin/sh
set -e
# The HPA would take the pods away again.
kubectl delete hpa shop
kubectl scale deployment shop --replicas=4
