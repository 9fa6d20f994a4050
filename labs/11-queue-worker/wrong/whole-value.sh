#!/bin/sh
kubectl patch hpa worker --type=merge -p '
spec:
  metrics:
    - {type: External, external: {metric: {name: queue_depth}, target: {type: Value, value: "10"}}}'
