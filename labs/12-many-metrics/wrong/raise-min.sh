#!/bin/sh
set -e
kubectl patch hpa shop -p '{"spec":{"minReplicas":4}}'
kubectl wait deployment/shop --for=jsonpath='{.spec.replicas}'=4 --timeout=60s
