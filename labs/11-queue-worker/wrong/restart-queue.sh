#!/bin/sh
set -e
./fill.sh
kubectl delete pod -l app=queue
