#!/bin/sh
# ./with.sh APP SPEC   merges SPEC into the app's HPA, and plays its traffic
set -e
kubectl patch hpa "$1" --type=merge -p "spec: $2"
./play.sh "$1"
