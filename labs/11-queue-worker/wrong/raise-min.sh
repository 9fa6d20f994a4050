#!/bin/sh
set -e
kubectl patch hpa worker -p '{"spec":{"minReplicas":4}}'
kubectl wait deployment/worker --for=jsonpath='{.spec.replicas}'=4 --timeout=60s
