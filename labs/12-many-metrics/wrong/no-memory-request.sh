#!/bin/sh
kubectl patch hpa shop --type=json -p '
- op: add
  path: /spec/metrics/-
  value: {type: ContainerResource, containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: 60}}}
- op: add
  path: /spec/metrics/-
  value: {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 80}}}
- op: add
  path: /spec/metrics/-
  value: {type: Pods, pods: {metric: {name: requests_per_second}, target: {type: AverageValue, averageValue: 5}}}'
