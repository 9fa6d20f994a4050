#!/bin/sh
# Plays the sale, and returns once it has begun. What an earlier sale left is cleared first, so that it is not billed.
set -e
if ! command -v scalelab >/dev/null; then
  echo 'This shell does not point at a scalelab cluster, so nothing was done. Run it inside: scalelab shell' >&2
  exit 2
fi
scalelab load stop >/dev/null
for _ in $(seq 90); do
  kubectl top pods -l app=search --no-headers 2>/dev/null | awk '$2 + 0 > 20 { exit 1 }' && break
  sleep 1
done
min=$(kubectl get hpa -o jsonpath='{.items[?(@.spec.scaleTargetRef.name=="search")].spec.minReplicas}')
[ -z "$min" ] || kubectl scale deployment search --replicas="${min%% *}"
kubectl rollout status deployment search --timeout=120s
exec scalelab traffic 2x1,2-20x1.5,20x2.5 --url http://search
