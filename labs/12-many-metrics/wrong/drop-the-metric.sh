#!/bin/sh
set -e
kubectl patch hpa shop --type=json -p '[{"op": "remove", "path": "/spec/metrics/3"}]'
until [ "$(kubectl get deployment shop -o jsonpath='{.spec.replicas}')" -lt 4 ]; do sleep 1; done
