#!/bin/sh
set -e
kubectl delete hpa search
kubectl scale deployment search --replicas="$1"
./sale.sh
