#!/bin/sh
# The request stays small, but the bill goes by the limit.
set -e
kubectl delete hpa search
kubectl set resources deployment search --limits=cpu=1
./sale.sh
