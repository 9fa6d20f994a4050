#!/bin/sh
set -e
./load.sh stop
kubectl delete hpa hello
kubectl scale deployment hello --replicas=1
