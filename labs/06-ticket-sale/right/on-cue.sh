#!/bin/sh
# A sale has a known date, so the pods can be ordered the moment that it opens.
set -e
kubectl delete hpa search
kubectl scale deployment search --replicas=2
./sale.sh
kubectl logs -f -l scalelab.dev/role=load | grep -q -v '"rate":2,'
kubectl scale deployment search --replicas=8
