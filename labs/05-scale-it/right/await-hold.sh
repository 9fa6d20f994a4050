#!/bin/sh
# Waits, as a learner would, until the HPA named $1 says that it found 4 pods and wants more.
state='{.status.currentReplicas} {.status.conditions[?(@.type=="ScalingLimited")].reason}'
until [ "$(kubectl get hpa "$1" -o jsonpath="$state")" = '4 TooManyReplicas' ]; do sleep 1; done
