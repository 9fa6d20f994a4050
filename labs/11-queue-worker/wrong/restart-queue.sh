#!/bin/sh
set -e
./fill.sh
scalelab load stop
kubectl delete pod -l app=queue
