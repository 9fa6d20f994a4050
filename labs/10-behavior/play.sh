#!/bin/sh
# ./play.sh shop|feed|api   plays that app's traffic, from one idle pod, and returns once it is flowing
set -e
case $1 in
  shop) traffic='12x0.8,1x1.2 --waves 2' ;;
  feed) traffic='1x0.3,12x0.8,1x1' ;;
  api) traffic='1x0.2,12x4' ;;
  *) echo 'Name the app: ./play.sh shop, ./play.sh feed or ./play.sh api' >&2 && exit 2 ;;
esac
if ! command -v scalelab >/dev/null; then
  echo 'This shell does not point at a scalelab cluster, so nothing was done. Run it inside: scalelab shell' >&2
  exit 2
fi
scalelab load stop >/dev/null
# Samples of an earlier try would move the count before this one begins.
for _ in $(seq 90); do
  kubectl top pods -l "app=$1" --no-headers 2>/dev/null | awk '$2 + 0 > 12 { exit 1 }' && break
  sleep 1
done
kubectl scale deployment "$1" --replicas=1
exec scalelab traffic $traffic --url "http://$1"
